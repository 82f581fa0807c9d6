package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SecretsFile returns the file beside a config that supplies the variables that the environment lacks.
func SecretsFile(configPath string) string {
	return strings.TrimSuffix(configPath, filepath.Ext(configPath)) + ".env"
}

// Secrets are the variables that a config can name.
type Secrets struct {
	Path   string
	getenv func(string) string
	saved  map[string]string
}

// ReadSecrets returns the variables of the config at configPath. Neither file need exist.
func ReadSecrets(configPath string, getenv func(string) string) (*Secrets, error) {
	s := &Secrets{Path: SecretsFile(configPath), getenv: getenv}
	data, err := os.ReadFile(s.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		s.saved, err = godotenv.UnmarshalBytes(data)
	}
	if err != nil {
		// The parser's own error quotes the file.
		return nil, fmt.Errorf("%s: each line must be a # comment or NAME='value'", s.Path)
	}
	return s, nil
}

// Get returns a variable from the environment, or else from the file.
func (s *Secrets) Get(name string) string { return cmp.Or(s.getenv(name), s.saved[name]) }

// Save appends variables to the file, which it makes its owner's alone. With
// none, it only proves that the file can be written.
func (s *Secrets) Save(variables map[string]string) error {
	lines, err := godotenv.Marshal(variables)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(s.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err = file.Chmod(0o600); err == nil && lines != "" {
		_, err = file.WriteString("\n" + lines + "\n") // the last line may have no end
	}
	maps.Copy(s.saved, variables)
	return errors.Join(err, file.Sync(), file.Close())
}
