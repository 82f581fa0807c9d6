package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func noEnv(string) string { return "" }

// background runs a command until the test ends. It returns what types a line
// to it, and what waits for its next output that matches a pattern.
func background(t *testing.T, dir string, args ...string) (press func(string), await func(pattern string) string) {
	in, keys := io.Pipe()
	screen, out := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		out.CloseWithError(run(ctx, &invocation{args: args, dir: dir, in: in, out: out, errOut: out, getenv: noEnv}))
	})
	shown := make(chan string, 1000)
	running.Go(func() {
		defer close(shown)
		for lines := bufio.NewScanner(screen); lines.Scan(); {
			shown <- lines.Text()
		}
	})
	t.Cleanup(func() {
		stop()
		keys.Close()
		running.Wait()
	})
	return func(line string) { _, _ = io.WriteString(keys, line+"\n") }, func(pattern string) string {
		t.Helper()
		wanted := regexp.MustCompile(pattern)
		for line := range shown {
			if match := wanted.FindStringSubmatch(line); match != nil {
				return match[1]
			}
		}
		t.Fatalf("daren %v ended without %s", args, pattern)
		return ""
	}
}

// signInBy follows a link, and returns what loads the chat in that session.
func signInBy(t *testing.T, link string) (load func() string) {
	jar, _ := cookiejar.New(nil) // it cannot fail
	client := &http.Client{Jar: jar}
	site, secret, _ := strings.Cut(strings.TrimSpace(link), "/sign-in#")
	read := func(response *http.Response, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body) // half a page fails the test too
		return string(page)
	}
	read(client.PostForm(site+"/sign-in", url.Values{"link": {secret}})) //nolint:bodyclose // read closes it
	return func() string { return read(client.Get(site)) }               //nolint:bodyclose // likewise
}

func TestLoginAndLogoutBesideServe(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	try := func(args ...string) (string, error) {
		var out strings.Builder
		err := run(t.Context(), &invocation{args: args, dir: dir, in: strings.NewReader(""), out: &out, errOut: &out, getenv: noEnv})
		return out.String(), err
	}
	if _, err := try("init", "--sample"); err != nil {
		t.Fatal(err)
	}
	if _, err := try("login"); err == nil || !strings.Contains(err.Error(), "daren serve") {
		t.Errorf("with nothing serving: %v", err)
	}
	_, await := background(t, dir, "serve")
	await("(listening)")
	link, err := try("login", "--as", "viewer")
	if err != nil {
		t.Fatal(err)
	}
	load := signInBy(t, link)
	if page := load(); !strings.Contains(page, ">viewer<") {
		t.Errorf("signed in, the page is:\n%s", page)
	}
	if _, err := try("logout", "--as", "viewer"); err != nil || !strings.Contains(load(), "not signed in") {
		t.Errorf("the session outlived a logout: %v", err)
	}
}

func TestTheDemoPrintsALinkAndOffersAnother(t *testing.T) {
	t.Parallel()
	const link = `(http://127\.0\.0\.1:\d+/sign-in#\w+)`
	press, await := background(t, t.TempDir(), "demo")
	first := await(link)
	press(await(`\[(\w)\] Open in the browser`))
	for _, link := range []string{first, await(link)} {
		if page := signInBy(t, link)(); !strings.Contains(page, ">manager<") {
			t.Errorf("signed in, the page is:\n%s", page)
		}
	}
}
