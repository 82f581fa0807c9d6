// Package text handles words and numbers as people write them, and says
// Daren's own phrases in Chinese and English.
//
// Phrases live in phrases/*.yaml, one file an area, both languages side by side:
//
//	shortlist.added:
//	  zh: 已加入候选 %d 位
//	  en: Added %d candidates
//	  one: Added %d candidate # optional: English when the first argument is 1
package text

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// Lang is a language that Daren speaks. Anything but ZH reads as English.
type Lang string

// The languages.
const (
	ZH Lang = "zh"
	EN Lang = "en"
)

// A Sayer can put itself into either language.
type Sayer interface {
	Say(Lang) string
}

// A Phrase is a sentence whose language is chosen later.
type Phrase struct {
	id   string
	args []any
}

// P returns the phrase with the given id.
func P(id string, args ...any) Phrase { return Phrase{id, args} }

// Say returns the phrase in l.
func (p Phrase) Say(l Lang) string { return l.T(p.id, p.args...) }

// T says the phrase with the given id. Integers get thousands separators, and
// an argument that is a [Sayer] is said in l too.
func (l Lang) T(id string, args ...any) string {
	said := make([]any, len(args))
	for i, arg := range args {
		if s, ok := arg.(Sayer); ok {
			arg = s.Say(l)
		}
		said[i] = arg
	}
	return message.NewPrinter(l.tag(), message.Catalog(phrasebookOf(id))).Sprintf(id, said...)
}

// List joins items as a sentence in l lists them.
func (l Lang) List(items []string) string {
	if l == ZH {
		return strings.Join(items, "、")
	}
	return strings.Join(items, ", ")
}

func (l Lang) tag() language.Tag {
	if l == ZH {
		return language.Chinese
	}
	return language.English
}

// Dots joins the parts that are not empty, as a line of a card does.
func Dots(parts ...string) string {
	kept := make([]string, 0, len(parts))
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

//go:embed phrases/*.yaml
var phraseFiles embed.FS

type wording struct {
	ZH  string `yaml:"zh"`
	EN  string `yaml:"en"`
	One string `yaml:"one"`
}

func (w wording) english() catalog.Message {
	if w.One == "" {
		return catalog.String(w.EN)
	}
	return plural.Selectf(1, "%d", "=1", w.One, "other", w.EN)
}

// phrasebooks gives, for each id, the phrases of its file. A short command says
// only a few, and parsing every file would take a fifth of its time.
var phrasebooks = sync.OnceValue(func() map[string]func() catalog.Catalog {
	byID := map[string]func() catalog.Catalog{}
	for _, name := range embedded(fs.Glob(phraseFiles, "phrases/*.yaml")) {
		data := embedded(phraseFiles.ReadFile(name))
		book := sync.OnceValue(func() catalog.Catalog { return embedded(buildPhrasebook(data)) })
		for line := range strings.Lines(string(data)) {
			if id, _, found := strings.Cut(line, ":"); found && line[0] != ' ' && line[0] != '#' {
				byID[strings.Clone(id)] = book
			}
		}
	}
	return byID
})

// embedded panics on an error, which any test finds, because the files are embedded.
func embedded[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func phrasebookOf(id string) catalog.Catalog {
	if book, known := phrasebooks()[id]; known {
		return book()
	}
	return catalog.NewBuilder()
}

func buildPhrasebook(file []byte) (catalog.Catalog, error) {
	all, err := readWordings(file)
	if err != nil {
		return nil, err
	}
	book := catalog.NewBuilder()
	for id, w := range all {
		if err := book.Set(language.English, id, w.english()); err != nil {
			return nil, fmt.Errorf("phrase %s: %w", id, err)
		}
		if err := book.SetString(language.Chinese, id, w.ZH); err != nil {
			return nil, fmt.Errorf("phrase %s: %w", id, err)
		}
	}
	return book, nil
}

func readWordings(file []byte) (all map[string]wording, err error) {
	err = yaml.Load(file, &all, yaml.WithKnownFields())
	return all, err
}
