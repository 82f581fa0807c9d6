package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"daren/agent/model"
	"daren/store/postgres"
)

// Load reads the file at path. Paths in it are relative to its folder.
func Load(path string, getenv func(string) string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, missing(path)
	}
	if err != nil {
		return Config{}, err
	}
	secrets, err := ReadSecrets(path, getenv)
	if err != nil {
		return Config{}, err
	}
	c, err := Parse(data, secrets.Get)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, relative := range []*string{&c.Store, &c.SkillsDir} {
		if *relative != "" && !filepath.IsAbs(*relative) && !postgres.IsURL(*relative) {
			*relative = filepath.Join(filepath.Dir(path), *relative)
		}
	}
	return c, nil
}

// missing looks in the folders above, so as not to advise a second agency inside the first.
func missing(path string) error {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, filepath.Base(path))); err == nil {
			return fmt.Errorf("there is no %s, but there is one in %s: run this in that folder, or name it with --config", path, dir)
		}
	}
	return fmt.Errorf("there is no %s: run daren init, or name a config with --config", path)
}

// Parse reads a config's text.
func Parse(data []byte, getenv func(string) string) (Config, error) {
	return Default().Parse(data, getenv)
}

// Parse reads a config's text, with c as its defaults and its platforms.
func (c Config) Parse(data []byte, getenv func(string) string) (Config, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return Config{}, err
	}
	if err := doc.expand(getenv); err != nil {
		return Config{}, err
	}
	if err := doc.decode(&c); err != nil {
		return Config{}, err
	}
	// Errors name a file, so a mistyped address must not pass for one.
	if !postgres.IsURL(c.Store) && (strings.Contains(c.Store, "://") || strings.Contains(c.Store, "password=")) {
		return Config{}, errors.New("store: it must name a file, or start with postgres://")
	}
	if fromEnv, named := model.FromEnv(getenv); named && c.Model == nil {
		if err := fromEnv.Validate(); err != nil {
			return Config{}, fmt.Errorf("the model that OPENAI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY name: %w", err)
		}
		c.Model = &fromEnv
	}
	return c, doc.conceal(c.Validate())
}
