package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	fakemail "daren/internal/fake/mail"
	fakeyoutube "daren/internal/fake/youtube"
	"daren/internal/mail"
	"daren/tools"
)

const repository = "../.."

// A page is what the tests need of one Markdown file.
type page struct {
	anchors, links []string
	lines          [][]string // the words of each command in its code blocks
}

// manual returns the pages by their paths in the repository.
func (o *operator) manual() map[string]page {
	files, pages := os.DirFS(repository), map[string]page{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		names, err := fs.Glob(files, pattern)
		o.must(err)
		for _, name := range names {
			source, err := fs.ReadFile(files, name)
			o.must(err)
			pages[name] = o.readPage(source)
		}
	}
	return pages
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func (o *operator) readPage(source []byte) (p page) {
	document := parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(source)
	o.must(ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Heading:
			title, _, _ := strings.Cut(strings.TrimLeft(string(source[n.Pos():]), "# "), "\n")
			p.anchors = append(p.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
		case *ast.Link:
			p.links = append(p.links, n.Destination.Value(source))
		case *ast.Image:
			p.links = append(p.links, n.Destination.Value(source))
		case *ast.CodeBlock:
			p.lines = append(p.lines, shellLines(n.Value.Str(source))...)
		}
		return ast.WalkContinue, nil
	}))
	return p
}

// shellToken matches a comment, a continuation, a redirection, a word, or the end of a command.
var shellToken = regexp.MustCompile(`#.*|\\\n|\d?[<>]+&? *\S+|((?:'[^']*'|"[^"]*"|\$\([^)]*\)|[^\s|&;])+)|([\n|&;])`)

// shellLines splits as much of the shell's language as a manual uses.
func shellLines(script string) (lines [][]string) {
	var words []string
	for _, token := range shellToken.FindAllStringSubmatch(script+"\n", -1) {
		if word := token[1]; word != "" {
			words = append(words, strings.Trim(word, `'"`))
		} else if token[2] != "" && len(words) > 0 {
			lines, words = append(lines, words), nil
		}
	}
	return lines
}

// runsDaren matches the ways in which the manual starts Daren.
var runsDaren = regexp.MustCompile(`^(?:\$ )?(?:\w+=\S* )*(?:time |sudo -u \S+ |docker run .* |claude mcp add .* -- )?(?:go run \./cmd/|\./)?daren(?: |$)`)

// darenArgs returns the arguments of a command that runs Daren.
func darenArgs(words []string) (args []string, is bool) {
	start := runsDaren.FindString(strings.Join(words, " "))
	return words[len(strings.Fields(start)):], start != ""
}

// checkExample fails unless Daren would take the command line, with the tool and the arguments that it names.
func (o *operator) checkExample(where string, args []string, catalogue []*tools.Tool) {
	o.Helper()
	inv := &invocation{args: args, out: io.Discard, errOut: io.Discard}
	_, err := inv.parse()
	if call := inv.Tool; err == nil && call.Name != "" && call.Name != "list" {
		i := slices.IndexFunc(catalogue, func(t *tools.Tool) bool { return t.Name == call.Name })
		if i < 0 {
			err = errors.New("there is no such tool")
		} else if !strings.HasPrefix(call.Args, "@") {
			_, err = catalogue[i].Parse(json.RawMessage(call.Args))
		}
	}
	if err != nil {
		o.Errorf("%s: daren %s: %v", where, strings.Join(args, " "), err)
	}
}

func TestManualLinksResolve(t *testing.T) {
	o := newOperator(t)
	pages := o.manual()
	for name, p := range pages {
		for _, link := range p.links {
			to, err := url.Parse(link)
			if o.must(err); to.IsAbs() {
				continue
			}
			target := path.Join(path.Dir(name), cmp.Or(to.Path, path.Base(name)))
			if _, err := fs.Stat(os.DirFS(repository), target); err != nil {
				t.Errorf("%s: %s leads to no file", name, link)
			} else if to.Fragment != "" && !slices.Contains(pages[target].anchors, to.Fragment) {
				t.Errorf("%s: %s leads to no heading; there are %q", name, link, pages[target].anchors)
			}
		}
	}
}

func TestManualCommandsAreReal(t *testing.T) {
	o := newOperator(t)
	catalogue, checked := o.catalogue(), 0
	for name, p := range o.manual() {
		for _, words := range p.lines {
			if args, is := darenArgs(words); is {
				o.checkExample(name, args, catalogue)
				checked++
			}
		}
	}
	if t.Log(checked, "command lines"); checked < 50 {
		t.Error("too few were found for that to be all")
	}
}

// addService gives the sample agency a fake of what a page says that its calls need.
func (o *operator) addService(page string) {
	config := o.read("daren.yaml")
	switch page {
	case "docs/outreach.md":
		box := fakemail.Start(o.T, mail.Plaintext, time.Now)
		server := func(s mail.Server) string {
			return fmt.Sprintf("{host: %s, port: %d, security: %s, password: %q}", s.Host, s.Port, s.Security, s.Password)
		}
		config += fmt.Sprintf("mail: {from: %s, name: Example, postal_address: 1 Example Road, smtp: %s, imap: %s}", fakemail.Address, server(box.SMTP), server(box.IMAP))
	case "docs/schedules.md":
		config = strings.Replace(config, "providers:", fmt.Sprintf("providers:\n  youtube: {api_key: %s, base_url: %q}", fakeyoutube.Key, fakeyoutube.Start(o.T).URL()), 1)
	}
	o.write("daren.yaml", config)
}

// Each page's calls are made in order, on a sample agency of its own.
func TestManualToolCallsWork(t *testing.T) {
	for name, p := range newOperator(t).manual() {
		var calls [][]string
		for _, words := range p.lines {
			// An ellipsis stands for what only the reader has.
			if args, _ := darenArgs(words); len(args) > 0 && args[0] == "tool" && !strings.Contains(args[len(args)-2], "…") {
				calls = append(calls, args)
			}
		}
		if len(calls) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			o.succeeds("", "init", "--sample")
			o.addService(name)
			o.write("brief.json", `{"project":"Mate 90","countries":["FR"]}`)
			for _, args := range calls {
				o.sees(o.succeeds("", args...), `"status"`)
			}
		})
	}
}

func TestManualReadmesAreTwins(t *testing.T) {
	o := newOperator(t)
	pages := o.manual()
	english, chinese := pages["README.md"], pages["README.zh.md"]
	o.same(chinese.lines, english.lines)
	o.same(len(chinese.anchors), len(english.anchors))
	english.links[slices.Index(english.links, "README.zh.md")] = "README.md" // each links to the other
	o.same(chinese.links, english.links)
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	o := newOperator(t)
	catalogue := o.catalogue()
	parsed, err := (&invocation{args: []string{"version"}}).parse()
	o.must(err)
	o.must(kong.Visit(parsed.Model, func(visited kong.Visitable, next kong.Next) error {
		command, is := visited.(*kong.Node)
		if !is {
			return next(nil)
		}
		words := strings.Fields(command.FullPath())[1:]
		_, examples, _ := strings.Cut(command.Detail, "\t")
		o.sees(o.succeeds("", append(words, "--help")...), "    "+command.FullPath())
		for _, example := range shellLines(examples) {
			o.checkExample("--help", example[1:], catalogue)
		}
		return next(nil)
	}))
}
