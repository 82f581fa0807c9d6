// Package project holds the tools for customers, their projects and their briefs.
package project

import (
	"slices"

	"daren/internal/document"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/tools"
)

// Area returns the package's tools. With no reader for pictures, they say that they cannot read one.
func Area(db store.DB, pictures PictureReader) tools.Area {
	return tools.Area{Tools: slices.Concat(
		statusTools(), listTools(), customerTools(), saveTools(), briefTools(), changeTools(),
		desk{db, document.NewReader(), pictures}.documentTools(),
	)}
}

const (
	maxNameRunes  = 80
	maxFieldRunes = 2000
	maxListItems  = 60
)

// excerpt returns as much of someone's words as an error or a list repeats.
func excerpt(s string) string { return text.Clip(s, maxNameRunes) }

func cleanName(name string) (string, error) {
	name = text.Clean(name)
	if text.Fold(name) == "" || text.Clip(name, maxNameRunes) != name {
		return "", fault.New(fault.Invalid, "project.bad_name", maxNameRunes)
	}
	return name, nil
}

// setText sets a field that was given, and clears one given as "none".
func setText(field *string, given string) error {
	switch given = text.Clean(given); {
	case given == tools.Clear:
		*field = ""
	case text.Clip(given, maxFieldRunes) != given:
		return fault.New(fault.Limit, "project.text_too_long", maxFieldRunes)
	case given != "":
		*field = given
	}
	return nil
}

// setList replaces a list that was given. One item may stand for several, as a region does.
func setList[T comparable](field *[]T, given []string, parse func(string) ([]T, error)) error {
	if len(given) == 0 {
		return nil
	}
	if len(given) > maxListItems {
		return fault.New(fault.Limit, "project.list_too_long", maxListItems)
	}
	var list []T
	for _, item := range given {
		if item = text.Clean(item); item == tools.Clear || item == "" {
			continue
		}
		parsed, err := parse(item)
		if err != nil {
			return err
		}
		for _, value := range parsed {
			if !slices.Contains(list, value) {
				list = append(list, value)
			}
		}
	}
	*field = list
	return nil
}

func asText(item string) ([]string, error) {
	var kept string
	err := setText(&kept, item)
	return []string{kept}, err
}

func asName(item string) ([]string, error) {
	name, err := cleanName(item)
	return []string{name}, err
}
