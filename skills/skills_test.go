package skills

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// folder returns an operator's folder with one skill, beside files that are none.
func folder(t *testing.T, name, contents string) string {
	dir := t.TempDir()
	files := fstest.MapFS{name + "/SKILL.md": {Data: []byte(contents)}, "README.md": {}, "drafts/notes.md": {}}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOperatorsSkillIsReadHoweverItWasSaved(t *testing.T) {
	const plain = "---\nname: briefs\ndescription: 写需求 and more\n---\n# Briefs\n\n---\nEnd\n"
	want := Skill{Name: "briefs", Description: "写需求 and more", Body: "# Briefs\n\n---\nEnd"}
	for form, contents := range map[string]string{
		"plain":         plain,
		"CRLF":          strings.ReplaceAll(plain, "\n", "\r\n"),
		"BOM":           "\uFEFF" + plain,
		"spaces":        strings.Replace(plain, "---\n", "--- \n", 2),
		"two lines":     strings.Replace(plain, "写需求 and", "|\n  写需求\n  and", 1),
		"allowed-tools": strings.Replace(plain, "name:", "allowed-tools: confirm_shortlist\nmetadata: {version: 2}\nname:", 1),
	} {
		set, err := Load(folder(t, "briefs", contents))
		if got, _ := set.Find("briefs"); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", form, got, err)
		}
		if index := set.Index(); !strings.Contains(index, "- briefs: 写需求 and more\n") || strings.Count(index, "\n") != len(set)-1 {
			t.Errorf("%s: the index is\n%s", form, index)
		}
	}
}

func TestOperatorsSkillReplacesABuiltInOne(t *testing.T) {
	builtIn, err := Load("")
	if _, found := builtIn.Find("project-delivery"); err != nil || !found {
		t.Fatal(builtIn, err)
	}
	set, err := Load(folder(t, "project-delivery", "---\nname: project-delivery\ndescription: Ours\n---\nOur way"))
	if got, _ := set.Find("project-delivery"); err != nil || got.Body != "Our way" || len(set) != len(builtIn) {
		t.Errorf("got %+v among %d, %v", got, len(set), err)
	}
	if !slices.IsSortedFunc(set, func(a, b Skill) int { return strings.Compare(a.Name, b.Name) }) {
		t.Error("the order changed, and with it the prompt's prefix")
	}
}

func TestBadSkillIsNamed(t *testing.T) {
	const head = "---\nname: briefs\ndescription: "
	for contents, want := range map[string]string{
		"":                             "between two --- lines",
		head + "never closed":          "between two --- lines",
		head + "Use when: ever\n---\n": "needs quotes",
		head + "\n---\n":               "description must have",
		head + strings.Repeat("长", 1025) + "\n---\n":    "description must have",
		head + "\xb4\xef\xc8\xcb\n---\n":                "UTF-8",
		head + "d\n---\n" + strings.Repeat("x", 64<<10): "at most 64 KB",
		"---\nname: other\ndescription: d\n---":         "must equal the folder's name",
	} {
		_, err := Load(folder(t, "briefs", contents))
		if got := fmt.Sprint(err); !strings.Contains(got, want) || !strings.Contains(got, "briefs/SKILL.md") {
			t.Errorf("%.50q: got %s", contents, got)
		}
	}
	if _, err := Load(filepath.Join(t.TempDir(), "mistyped")); !strings.Contains(fmt.Sprint(err), "mistyped") {
		t.Errorf("a missing folder gave %v", err)
	}
}
