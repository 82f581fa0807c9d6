package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"go.yaml.in/yaml/v4"

	"daren/agent/model"
)

// SecretsFile returns the file beside a config that supplies the variables that the environment lacks.
func SecretsFile(configPath string) string {
	return strings.TrimSuffix(configPath, filepath.Ext(configPath)) + ".env"
}

// Load reads the file at path. Paths in it are relative to its folder.
func Load(path string, getenv func(string) string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("there is no %s: run daren init, or name a config with --config", path)
	}
	if err != nil {
		return Config{}, err
	}
	secrets, err := godotenv.Read(SecretsFile(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The parser's own error quotes the file.
		return Config{}, fmt.Errorf("%s: it must be readable UTF-8 lines such as NAME='value'", SecretsFile(path))
	}
	c, err := Parse(data, func(name string) string { return cmp.Or(getenv(name), secrets[name]) })
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, relative := range []*string{&c.Store, &c.SkillsDir} {
		if *relative != "" && !filepath.IsAbs(*relative) {
			*relative = filepath.Join(filepath.Dir(path), *relative)
		}
	}
	return c, nil
}

// Parse reads a config's text.
func Parse(data []byte, getenv func(string) string) (Config, error) {
	var root yaml.Node
	if err := yaml.Load(data, &root); err != nil {
		return Config{}, err
	}
	if err := expand(&root, getenv); err != nil {
		return Config{}, err
	}
	c := Default()
	if err := root.Load(&c, yaml.WithKnownFields()); err != nil {
		return Config{}, err
	}
	if fromEnv, named := model.FromEnv(getenv); named && c.Model == nil {
		if err := fromEnv.Validate(); err != nil {
			return Config{}, fmt.Errorf("the model that OPENAI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY name: %w", err)
		}
		c.Model = &fromEnv
	}
	return c, c.Validate()
}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// expand replaces ${NAME} in values. It comes after parsing, so that a secret
// cannot change the file's structure, and "$500" stays as it is.
func expand(node *yaml.Node, getenv func(string) string) (err error) {
	if node.Kind == yaml.ScalarNode && variable.MatchString(node.Value) {
		node.Value = variable.ReplaceAllStringFunc(node.Value, func(reference string) string {
			name := variable.FindStringSubmatch(reference)[1]
			if getenv(name) == "" {
				err = fmt.Errorf("line %d: the environment variable %s is not set", node.Line, name)
			}
			return strings.TrimSpace(getenv(name))
		})
	}
	for _, child := range node.Content {
		err = cmp.Or(err, expand(child, getenv))
	}
	return err
}
