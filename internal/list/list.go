// Package list has the few operations on slices that package slices lacks.
package list

import "slices"

// OrEmpty makes an empty list marshal as [] and not as null.
func OrEmpty[S ~[]T, T any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}

// Map returns what f makes of each item. It is never nil.
func Map[T, U any](list []T, f func(T) U) []U {
	results := make([]U, len(list))
	for i, item := range list {
		results[i] = f(item)
	}
	return results
}

// Filter returns the items to keep, and leaves the list as it is.
func Filter[T any](list []T, keep func(T) bool) []T {
	return Without(list, func(item T) bool { return !keep(item) })
}

// Without is like [Filter], given the items to drop.
func Without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// Find returns the first item that matches, or else the zero value.
func Find[T any](list []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i], true
	}
	return item, false
}

// First returns the start of a list.
func First[T any](list []T, most int) []T { return list[:min(len(list), most)] }

// Newest returns a copy of the end of a list, last first. It is never nil.
func Newest[T any](list []T, most int) []T {
	end := slices.Clone(list[max(0, len(list)-most):])
	slices.Reverse(end)
	return OrEmpty(end)
}
