// Package e2e tests the hooks through the built programs: against real clients, and for speed.
//
// All of it is opt-in. The tests run only if UAP_CLIENTS names a folder of installed clients, and
// the rest are benchmarks.
package e2e
