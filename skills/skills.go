// Package skills loads thin maps of the domain, in the Agent Skills format.
//
// A skill is only ever text for the model. Its front matter may say
// allowed-tools, but nothing reads that: no skill can waive a confirmation.
package skills

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

//go:embed */SKILL.md
var builtIn embed.FS

const (
	maxDescriptionRunes = 1024
	maxFileBytes        = 64 << 10
)

var (
	validName   = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\z)(.*)`)
)

// A Skill is known to the model by its name and description until it is loaded.
type Skill struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Body        string `yaml:"-"`
}

// A Set is skills in the order of their names.
type Set []Skill

// Load returns the built-in skills and, unless dir is empty, those in
// dir/NAME/SKILL.md, which replace built-in ones of the same name.
func Load(dir string) (Set, error) {
	set, err := Set(nil).with(builtIn)
	if err != nil || dir == "" {
		return set, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf("read the skills folder: %w", err)
	}
	if set, err = set.with(os.DirFS(dir)); err != nil {
		return nil, fmt.Errorf("skills in %s: %w", dir, err)
	}
	return set, nil
}

func (s Set) with(files fs.FS) (Set, error) {
	paths, err := fs.Glob(files, "*/SKILL.md")
	if err != nil {
		return nil, err
	}
	for _, file := range paths {
		data, err := fs.ReadFile(files, file)
		if err != nil {
			return nil, err
		}
		skill, err := parse(path.Dir(file), data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		s = append(slices.DeleteFunc(s, func(other Skill) bool { return other.Name == skill.Name }), skill)
	}
	slices.SortFunc(s, func(a, b Skill) int { return strings.Compare(a.Name, b.Name) })
	return s, nil
}

func parse(folder string, data []byte) (Skill, error) {
	if len(data) > maxFileBytes || !utf8.Valid(data) {
		return Skill{}, fmt.Errorf("it must be UTF-8 text of at most %d KB", maxFileBytes>>10)
	}
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	parts := frontMatter.FindSubmatch(data)
	if parts == nil {
		return Skill{}, errors.New("it must start with a name and a description between two --- lines")
	}
	var skill Skill
	if err := yaml.Load(parts[1], &skill); err != nil {
		return Skill{}, fmt.Errorf("front matter (a description with \": \" in it needs quotes): %w", err)
	}
	skill.Description = strings.Join(strings.Fields(skill.Description), " ")
	skill.Body = strings.TrimSpace(string(parts[2]))
	switch {
	case skill.Name != folder || !validName.MatchString(folder) || len(folder) > 64:
		return Skill{}, errors.New("name must equal the folder's name, in lower-case letters, digits and hyphens")
	case skill.Description == "" || utf8.RuneCountInString(skill.Description) > maxDescriptionRunes:
		return Skill{}, fmt.Errorf("description must have 1 to %d characters", maxDescriptionRunes)
	}
	return skill, nil
}

// Find returns the skill with the given name.
func (s Set) Find(name string) (Skill, bool) {
	if i := slices.IndexFunc(s, func(skill Skill) bool { return skill.Name == name }); i >= 0 {
		return s[i], true
	}
	return Skill{}, false
}

// Index returns a line for each skill, as the system prompt lists them.
func (s Set) Index() string {
	lines := make([]string, len(s))
	for i, skill := range s {
		lines[i] = "- " + skill.Name + ": " + skill.Description
	}
	return strings.Join(lines, "\n")
}
