package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"daren/internal/access"
)

// startChromium returns the context of a browser that can reach only loopback.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	switch {
	case path == "" && os.Getenv("CI") == "true":
		t.Fatal("there is no Chromium on PATH, and CI never skips the browser's tests")
	case path == "":
		t.Skip("there is no Chromium on PATH, so the pages were not tested in a browser")
	}
	// chromedp adds --no-sandbox itself, and only for root.
	ctx, release := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})...)
	t.Cleanup(release)
	ctx, quit := chromedp.NewContext(ctx)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab is a member at their own browser window. Anything on its console, such as a breach of the CSP, fails the test.
type tab struct {
	*site
	ctx context.Context
}

func (s *site) open(chromium context.Context, member access.MemberID) *tab {
	s.t.Helper()
	ctx, leave := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	s.must(chromedp.Do(ctx))
	ctx, cancel := context.WithTimeout(ctx, 2*deadline)
	console := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range console {
			if err == nil && !strings.Contains(message.Text, "status of 401") {
				s.t.Errorf("the console has: %s", message.Text)
			}
		}
	})
	s.t.Cleanup(func() {
		cancel()
		reading.Wait()
		leave()
	})
	p := &tab{s, ctx}
	p.do(chromedp.EmulateViewport(1100, 800), chromedp.Navigate(s.link("", member)))
	p.picture("sign-in")
	p.follow(".door button:enabled")
	p.await(`document.querySelector(".card") && !location.hash`)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, steps...))
}

func evaluate[T any](p *tab, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	p.must(err)
	return value
}

func (p *tab) text() string {
	p.t.Helper()
	return evaluate[string](p, "document.body.innerText")
}

// await waits until an expression holds. Polling by chromedp would need eval, which the CSP forbids.
func (p *tab) await(expression string) {
	p.t.Helper()
	held, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](fmt.Sprintf(`new Promise(done => {
		const look = () => (%s) ? done(true) : setTimeout(look, 10);
		setTimeout(done, %d, false);
		look();
	})`, expression, deadline.Milliseconds()), chromedp.EvalAwaitPromise))
	if err != nil || !held {
		p.t.Fatalf("never true: %s (%v), on:\n%s", expression, err, p.text())
	}
}

func (p *tab) sees(words string) {
	p.t.Helper()
	p.await("document.body.innerText.includes(" + strconv.Quote(words) + ")")
}

// last is an expression for the last element that has some words.
func last(selector, words string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].findLast(e => e.innerText.includes(%q))", selector, words)
}

func (p *tab) click(selector, words string) {
	p.t.Helper()
	p.await(last(selector, words))
	p.do(chromedp.Click(chromedp.JSPath(last(selector, words))))
}

func (p *tab) press(label string) {
	p.t.Helper()
	p.click(".card:not([aria-busy]) button", label)
}

// tick clicks the boxes of the last rows that have some names.
func (p *tab) tick(names ...string) {
	p.t.Helper()
	for _, name := range names {
		box := last("label", name) + `?.querySelector("input")`
		p.await(box)
		p.do(chromedp.Click(chromedp.JSPath(box)))
	}
}

// follow clicks something that leads to another page.
func (p *tab) follow(selector string) {
	p.t.Helper()
	_, err := chromedp.RunResponse(p.ctx, chromedp.Click(chromedp.CSS(selector)))
	p.must(err)
}

func (p *tab) write(words string) {
	p.t.Helper()
	p.await(`!document.querySelector(".send").disabled`)
	p.do(chromedp.SendKeys(chromedp.CSS("textarea"), words))
	// As one event, like a keyboard's: SendKeys would type the line break even though the page took the key.
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r"})
	p.must(err)
}

// download clicks the last file, and returns what the browser saved.
func (p *tab) download() []byte {
	p.t.Helper()
	dir, progress := p.t.TempDir(), chromedp.BrowserEvents(p.ctx, browser.DownloadProgress)
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllowAndName, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		DownloadPath: dir, EventsEnabled: new(true),
	})
	p.must(err)
	p.click("a.file", "")
	for event, err := range progress {
		if p.must(err); event.State == browser.DownloadProgressStateCompleted {
			data, err := os.ReadFile(filepath.Join(dir, event.GUID))
			p.must(err)
			return data
		}
	}
	return nil
}

func (p *tab) scheme(name string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}},
	})
	p.must(err)
}

// fitsAPhone fails if the page would scroll sideways on one.
func (p *tab) fitsAPhone(name string) {
	p.t.Helper()
	p.picture(name)
	p.do(chromedp.EmulateViewport(375, 760))
	if !evaluate[bool](p, `[...document.querySelectorAll("html, .scroll, .card")].every(e => e.scrollWidth <= e.clientWidth)`) {
		p.t.Errorf("%s is wider than a phone", name)
	}
	p.scheme("dark")
	p.picture(name + "-phone")
	p.scheme("light")
	p.do(chromedp.EmulateViewport(1100, 800))
}

func (p *tab) picture(name string) {
	p.t.Helper()
	if dir := os.Getenv("DAREN_SCREENSHOTS"); dir != "" {
		png, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		p.must(err)
		p.must(os.WriteFile(filepath.Join(dir, name+"-"+evaluate[string](p, "document.documentElement.lang")[:2]+".png"), png, 0o600))
	}
}
