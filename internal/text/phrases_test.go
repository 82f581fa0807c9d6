package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[.\d]*([a-z%])`)

// arity returns how many arguments a wording reads.
func arity(wording string) (n int) {
	next := 1
	for _, match := range verb.FindAllStringSubmatch(wording, -1) {
		if match[2] == "%" {
			continue
		}
		if match[1] != "" {
			next, _ = strconv.Atoi(match[1])
		}
		n, next = max(n, next), next+1
	}
	return n
}

// allWordings reads every file, and checks that each of its ids leads to a phrase.
func allWordings(t *testing.T) map[string]wording {
	all := map[string]wording{}
	for _, name := range embedded(fs.Glob(phraseFiles, "phrases/*.yaml")) {
		file, err := readWordings(embedded(phraseFiles.ReadFile(name)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for id, w := range file {
			if _, twice := all[id]; twice || len(phrasebookOf(id).Languages()) != 2 {
				t.Errorf("%s: the phrase %s is in another file too, or does not start its line", name, id)
			}
			all[id] = w
		}
	}
	return all
}

func TestEveryPhraseIsInBothLanguages(t *testing.T) {
	all := allWordings(t)
	for id, w := range all {
		switch {
		case w.ZH == "" || w.EN == "":
			t.Errorf("%s lacks a language", id)
		case arity(w.ZH) != arity(w.EN) || w.One != "" && arity(w.One) != arity(w.EN):
			t.Errorf("%s takes different arguments in each wording", id)
		case strings.ContainsFunc(w.EN, func(r rune) bool { return unicode.Is(unicode.Han, r) }) && w.EN == w.ZH:
			t.Errorf("%s is not translated", id)
		}
	}
}

// inTemplate matches a page's {{t "id" .Argument}}.
var inTemplate = regexp.MustCompile(`\{\{t "([^"]+)"([^}]*)\}\}`)

// TestCodeAndPhrasesAgree does what the compiler cannot: ids are strings.
func TestCodeAndPhrasesAgree(t *testing.T) {
	all := allWordings(t)
	used, files := map[string]bool{}, token.NewFileSet()
	check := func(node ast.Node) bool {
		id, args, isPhrase := phraseCall(node)
		if w, found := all[id]; isPhrase && (!found || arity(w.EN) != args) {
			t.Errorf("%s: there is no phrase %s with %d arguments", files.Position(node.Pos()), id, args)
		}
		used[id] = true
		return true
	}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".html" {
			page, err := os.ReadFile(path)
			for _, match := range inTemplate.FindAllStringSubmatch(string(page), -1) {
				if w, found := all[match[1]]; !found || arity(w.EN) != len(strings.Fields(match[2])) {
					t.Errorf("%s: there is no phrase %s with the arguments%s", path, match[1], match[2])
				}
				used[match[1]] = true
			}
			return err
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, check)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for id := range all {
		if !used[id] {
			t.Errorf("nothing says %s", id)
		}
	}
}

// phraseCall recognises l.T("id", ...), text.P("id", ...) and fault.New(code, "id", ...).
func phraseCall(node ast.Node) (id string, args int, ok bool) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return "", 0, false
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector {
		return "", 0, false
	}
	at := 0
	if pkg, _ := selector.X.(*ast.Ident); pkg != nil && pkg.Name == "fault" && selector.Sel.Name == "New" {
		at = 1
	} else if name := selector.Sel.Name; name != "T" && name != "P" || len(call.Args) == 0 {
		return "", 0, false
	}
	literal, isLiteral := call.Args[at].(*ast.BasicLit)
	if !isLiteral {
		return "", 0, false
	}
	id, _ = strconv.Unquote(literal.Value)
	return id, len(call.Args) - at - 1, true
}

func TestPhrasesCountAndNest(t *testing.T) {
	for _, test := range [][2]string{
		{EN.T("shortlist.added", 1), "Added 1 candidate"},
		{EN.T("shortlist.added", 1200), "Added 1,200 candidates"},
		{ZH.T("shortlist.added", 1), "已加入候选 1 位"},
		{ZH.T("card.assumed", P("card.nothing")), "无（假设）"},
		{EN.T("card.assumed", "100%d"), "100%d (assumed)"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}
