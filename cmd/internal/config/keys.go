package config

import (
	"reflect"
	"strings"

	"github.com/hbollon/go-edlib"
)

// noSuchKey says what was probably meant by a key that is unknown where it stands.
func noSuchKey(typed string, keys []string) string {
	var names []string
	for _, path := range keys {
		if lastKey(path) == typed {
			return "there is no such key here; check its indentation, as in " + path
		}
		names = append(names, lastKey(path))
	}
	if meant, _ := edlib.FuzzySearchThreshold(strings.ToLower(typed), names, 0.75, edlib.OSADamerauLevenshtein); meant != "" {
		return "there is no such key; did you mean " + meant + "?"
	}
	return "there is no such key; config.example.yaml lists them all"
}

// keys returns the path of every key that a file can have.
func (c Config) keys() []string {
	seen := map[reflect.Type]bool{}
	paths := keysOf(reflect.TypeFor[Config](), "", seen)
	for _, p := range c.Platforms {
		name := string(p.Name)
		paths = append(paths, "members."+name, name)
		paths = append(paths, keysOf(reflect.TypeOf(p.NewApp()), name+".", seen)...)
	}
	return paths
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// keysOf returns the path of every key below a type. A block that recurs, as a model's does, counts once.
func keysOf(t reflect.Type, prefix string, seen map[reflect.Type]bool) (paths []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t] {
		return nil
	}
	seen[t] = true
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if option == "inline" {
			paths = append(paths, keysOf(field.Type, prefix, seen)...)
		} else if field.IsExported() && name != "-" {
			paths = append(paths, prefix+name)
			paths = append(paths, keysOf(field.Type, prefix+name+".", seen)...)
		}
	}
	return paths
}
