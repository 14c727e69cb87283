package main

import "slices"

// array makes an empty list print as [] and not as null.
func array[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// mapped returns what f makes of each item. It is never nil.
func mapped[T, U any](list []T, f func(T) U) []U {
	results := make([]U, len(list))
	for i, item := range list {
		results[i] = f(item)
	}
	return results
}

func firstOf[T any](list []T, most int) []T { return list[:min(len(list), most)] }

// newest returns the end of a list, last first.
func newest[T any](list []T, most int) []T {
	end := slices.Clone(list[max(0, len(list)-most):])
	slices.Reverse(end)
	return end
}
