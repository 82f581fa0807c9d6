package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"time"

	"daren/internal/access"
	"daren/internal/text"
)

//go:embed pages assets
var files embed.FS

// pages are the templates in each language. In them, {{t "id"}} says a phrase.
type pages struct{ zh, en *template.Template }

func parsePages() pages {
	parse := func(l text.Lang) *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{
			"t": l.T, "count": func(n int) string { return l.Count(int64(n)) },
			"say":      func(s text.Sayer) string { return s.Say(l) },
			"duration": duration, "cost": cost, "mask": text.Mask,
		}).ParseFS(files, "pages/*.html"))
	}
	return pages{parse(text.ZH), parse(text.EN)}
}

func (v *visit) render(name string, data any) ([]byte, error) {
	set := v.site.pages.en
	if v.member.Lang == text.ZH {
		set = v.site.pages.zh
	}
	var html bytes.Buffer
	err := set.ExecuteTemplate(&html, name, data)
	return html.Bytes(), err
}

// A frame is what every page has around it.
type frame struct {
	Name   string
	Member access.Member // with no id, nobody is signed in
	Admin  bool
	Main   template.HTML
}

// show answers with the named page, or with nothing if it cannot be drawn.
func (v *visit) show(status int, name string, data any) error {
	main, err := v.render(name, data)
	if err != nil {
		return err
	}
	page, err := v.render("frame", frame{name, v.member, v.member.Role == access.Admin, template.HTML(main)})
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = v.w.Write(page) // nobody is left to tell
	return nil
}

func (v *visit) serveAsset() error {
	http.ServeFileFS(v.w, v.r, files, "assets/"+v.r.PathValue("name"))
	return nil
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// cost is in the currency of the model's prices, where one call is a small fraction.
func cost(amount float64) string { return fmt.Sprintf("%.4f", amount) }
