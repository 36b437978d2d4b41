package podsim

import (
	"crypto/sha256"
	"reflect"

	"github.com/podsim/podsim/internal/sim"
)

func (c *Content) computeDigest() []byte {
	sum := sha256.New()
	if err := sim.NewEncoder(sum).Encode(sparse(reflect.ValueOf(c.defs))); err != nil {
		panic(err) // Definitions are plain data, and a hash takes any bytes.
	}
	return sum.Sum(nil)
}

// sparse returns plain data with every struct turned into a map of the fields
// that are not zero. Content is hashed in this form, so that a podsim whose
// definitions have gained a field still reads the saves of an older one.
func sparse(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return nil
		}
		return []any{sparse(v.Elem())}
	case reflect.Struct:
		fields := map[string]any{}
		for i := range v.NumField() {
			field := v.Field(i)
			isList := field.Kind() == reflect.Slice || field.Kind() == reflect.Map
			if field.IsZero() || isList && field.Len() == 0 || !field.CanInterface() {
				continue
			}
			value := sparse(field)
			if inner, ok := value.(map[string]any); !ok || len(inner) > 0 {
				fields[v.Type().Field(i).Name] = value
			}
		}
		return fields
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = sparse(v.Index(i))
		}
		return list
	case reflect.Map:
		entries := map[any]any{}
		for key, value := range v.Seq2() {
			entries[key.Interface()] = sparse(value)
		}
		return entries
	case reflect.Float32, reflect.Float64:
		if v.Float() == 0 {
			return 0.0 // Not -0, which JSON may not carry.
		}
	}
	return v.Interface()
}
