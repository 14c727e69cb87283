// Package hooks answers the calls that agent clients and git make before they act.
//
// [AgentHook] takes a client's tool call to the guard. A call that no rule knows may go on to the classifier,
// and one that needs approval spends a grant or files a request. Whatever cannot be judged is denied with the
// cause, and each call leaves a row in the verdict log. [GitHook] runs the gate before a commit or a push, and
// [PreReceive] guards a remote. [PlanClients] and [UninstallClients] edit the clients' settings, as package
// githooks does git's.
//
// A hook is a guardrail against mistakes: it sees what a client says that it is about to do, and nothing
// that a program then does by itself.
//
// The package serves the git-uap command. Most of it takes a repository in a form that other modules cannot name.
package hooks
