package config

import (
	"net/url"
	"reflect"
	"regexp"
	"strings"
)

var secretKey = regexp.MustCompile(`(key|secret|token|password|headers|env)$`)

// Credentials returns every value of the config that must never be shown. They
// are known by their keys' names, so a new block's are found too.
func (c Config) Credentials() []string { return credentials(reflect.ValueOf(c), false) }

func credentials(v reflect.Value, secret bool) (found []string) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return credentials(v.Elem(), secret)
	case reflect.Struct:
		for field, value := range v.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			found = append(found, credentials(value, secretKey.MatchString(name))...)
		}
	case reflect.Slice, reflect.Map:
		for _, value := range v.Seq2() {
			found = append(found, credentials(value, secret)...)
		}
	case reflect.String:
		if secret {
			return []string{strings.TrimPrefix(v.String(), "Bearer ")}
		}
		if address, err := url.Parse(v.String()); err == nil {
			password, _ := address.User.Password()
			return []string{password, address.Query().Get("password")}
		}
	}
	return found
}
