package eval

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
)

//go:embed scenarios
var builtin embed.FS

const extension = ".yaml"

// Builtin returns the scenarios that come with Daren, in the order of their names.
func Builtin() ([]Scenario, error) {
	folder, err := fs.Sub(builtin, "scenarios")
	if err != nil {
		return nil, err
	}
	return walk(folder, ".")
}

// Load returns the scenario in a file, or all those under a folder.
func Load(name string) ([]Scenario, error) {
	if _, err := os.Stat(name); err != nil {
		return nil, err
	}
	name, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	scenarios, err := walk(os.DirFS(filepath.Dir(name)), filepath.Base(name))
	if err == nil && len(scenarios) == 0 {
		err = fmt.Errorf("%s holds no scenario: their names end in %s", name, extension)
	}
	return scenarios, err
}

func walk(files fs.FS, root string) (scenarios []Scenario, err error) {
	err = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != extension {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		s, err := Parse(strings.TrimSuffix(name, extension), data)
		scenarios = append(scenarios, s)
		return err
	})
	return scenarios, err
}

// Parse reads a scenario's text. A key that it does not know is an error.
func Parse(name string, data []byte) (Scenario, error) {
	s := Scenario{Name: name}
	err := yaml.Load(data, &s, yaml.WithKnownFields())
	if err == nil {
		err = s.validate()
	}
	if err != nil {
		return Scenario{}, fmt.Errorf("scenario %s: %w", name, err)
	}
	return s, nil
}

// config returns the sample agency's config, with the scenario's overrides.
func (s Scenario) config() (config.Config, error) {
	c, err := config.Parse([]byte(sample.Config(s.Language)), func(string) string { return "" })
	if err != nil || s.Config.IsZero() {
		return c, err
	}
	// Any other key could name a file or an address, and a scenario may come from anyone.
	allowed := []string{"agency", "members", "policy", "limits"}
	for i := 0; i < len(s.Config.Content); i += 2 {
		if key := s.Config.Content[i].Value; !slices.Contains(allowed, key) {
			return c, fmt.Errorf("a scenario can set %s, but not %s", strings.Join(allowed, ", "), key)
		}
	}
	if err := c.Decode(&s.Config); err != nil {
		return c, err
	}
	return c, c.Validate()
}
