package cache

import "reflect"

// Copy returns what saving value and loading it again would, for a small part of the cost: the two
// share nothing that can be changed through an exported field. Unexported fields are assigned.
// T must not contain itself.
func Copy[T any](value T) T {
	if unshare := unsharerOf(reflect.TypeFor[T]()); unshare != nil {
		unshare(reflect.ValueOf(&value).Elem())
	}
	return value
}

// unsharer replaces each pointer, slice and map in a value with a copy of its own.
type unsharer func(reflect.Value)

// unsharerOf returns nil for a type that an assignment copies whole.
func unsharerOf(t reflect.Type) unsharer {
	copier := map[reflect.Kind]func(reflect.Value, unsharer) reflect.Value{
		reflect.Pointer: copyPointer, reflect.Slice: copySlice, reflect.Map: copyMap,
	}[t.Kind()]
	switch {
	case t.Kind() == reflect.Struct:
		return fieldsUnsharer(t)
	case copier == nil:
		return nil
	}
	inner := unsharerOf(t.Elem())
	return func(v reflect.Value) {
		if !v.IsNil() {
			v.Set(copier(v, inner))
		}
	}
}

func fieldsUnsharer(t reflect.Type) unsharer {
	var each []unsharer
	for field := range t.Fields() {
		if !field.IsExported() && !field.Anonymous {
			continue
		}
		if unshare, i := unsharerOf(field.Type), field.Index[0]; unshare != nil {
			each = append(each, func(v reflect.Value) { unshare(v.Field(i)) })
		}
	}
	if each == nil {
		return nil
	}
	return func(v reflect.Value) {
		for _, unshare := range each {
			unshare(v)
		}
	}
}

func copyPointer(v reflect.Value, unshare unsharer) reflect.Value {
	own := reflect.New(v.Type().Elem())
	own.Elem().Set(v.Elem())
	if unshare != nil {
		unshare(own.Elem())
	}
	return own
}

func copySlice(v reflect.Value, unshare unsharer) reflect.Value {
	own := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(own, v)
	if unshare != nil {
		for i := range own.Len() {
			unshare(own.Index(i))
		}
	}
	return own
}

func copyMap(v reflect.Value, unshare unsharer) reflect.Value {
	own := reflect.MakeMapWithSize(v.Type(), v.Len())
	key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for pairs := v.MapRange(); pairs.Next(); {
		key.SetIterKey(pairs)
		elem.SetIterValue(pairs)
		if unshare != nil {
			unshare(elem)
		}
		own.SetMapIndex(key, elem)
	}
	return own
}
