package feishu

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"daren/internal/fake"
)

// properties lists what each part of a 2.0 card may have. A tag that is absent is unknown.
func properties(part string) (string, bool) {
	const (
		layout    = " direction padding horizontal_spacing vertical_spacing horizontal_align vertical_align"
		component = "tag element_id margin "
		control   = component + "name behaviors disabled "
		text      = "tag content text_size text_color text_align lines"
	)
	list, ok := map[string]string{
		"card":                "schema config card_link header body",
		"body":                "elements" + layout,
		"config":              "update_multi enable_forward enable_forward_interaction summary streaming_mode streaming_config width_mode locales style use_custom_translation",
		"header":              "title subtitle template icon text_tag_list i18n_text_tag_list padding",
		"plain_text":          text,
		"lark_md":             text,
		"markdown":            component + "content text_size text_align icon",
		"div":                 component + "text width icon",
		"hr":                  component,
		"button":              control + "text type size width icon confirm disabled_tips hover_tips form_action_type value",
		"checker":             control + "checked text confirm disabled_tips hover_tips overall_checkable button_area checked_style padding",
		"multi_select_static": control + "type required placeholder width selected_values options",
		"table":               component + "columns rows page_size row_height row_max_height header_style freeze_first_column",
		"column_set":          component + "columns flex_mode horizontal_spacing horizontal_align background_style action",
		"column":              component + "elements width weight background_style action" + layout,
		"form":                component + "name elements" + layout,
	}[part]
	return list, ok
}

var elementID = regexp.MustCompile(`^[A-Za-z]\w{0,19}$`)

func badCard(code int, why string) *Refusal {
	return refuse(230099, "Failed to create card content, ext=ErrCode: %d; ErrMsg: %s", code, why)
}

// A cardReader walks a card, filling in a view and keeping the first fault that it meets.
type cardReader struct {
	*view
	refused          *Refusal
	elements, tables int
	taken            map[string]bool // names and element ids
}

func (v *view) card(content string) *Refusal {
	var card object
	if json.Unmarshal([]byte(content), &card) != nil {
		return badCard(200621, "parse card json err")
	}
	v.submits = map[string]string{}
	r := cardReader{view: v, taken: map[string]bool{}}
	config, header, body := field[object](card, "config"), field[object](card, "header"), field[object](card, "body")
	r.need(card["schema"] == "2.0", undocumented, "only 2.0 cards are known here")
	r.allow("card", card)
	r.allow("config", config)
	r.allow("header", header)
	r.allow("body", body)
	r.need(config["update_multi"] != false, undocumented, "update_multi cannot be false")
	v.shared = config["update_multi"] == true
	if header != nil {
		const colours = "default blue wathet turquoise green yellow orange red carmine violet purple indigo grey"
		r.need(among(cmp.Or(field[string](header, "template"), "default"), colours), undocumented, "unknown template")
		r.show(r.words(header, "title"))
	}
	r.walk(body, "elements", 0, false)
	r.need(r.elements <= 200, 11310, "element exceeds the limit")
	r.need(r.tables <= 5, 11310, "card table number over limit")
	return r.refused
}

// field returns a property, or the zero value if it is absent or of another type.
func field[T any](o object, key string) T {
	value, _ := o[key].(T)
	return value
}

func (r *cardReader) need(ok bool, code int, why string) {
	if !ok && r.refused == nil {
		r.refused = badCard(code, why)
	}
}

func (r *cardReader) allow(part string, o object) {
	allowed, known := properties(part)
	r.need(!among(part, "action note"), 200861, "cards of schema V2 no longer support "+part)
	r.need(known, undocumented, "unknown tag "+part)
	for key := range o {
		r.need(among(key, allowed), undocumented, "unknown property "+key+" of "+part)
	}
}

// claim takes a name or an element id, each of which must be unique in the card.
func (r *cardReader) claim(what, value string) {
	r.need(value != "", 200530, "a form and its controls each need a "+what)
	r.need(!r.taken[what+value], undocumented, "repeated "+what+" "+value)
	r.taken[what+value] = true
}

func (r *cardReader) show(words string) { r.lines = append(r.lines, words) }

func (r *cardReader) list(parent object, key string) (children []object) {
	items, ok := parent[key].([]any)
	_, present := parent[key]
	r.need(ok || !present, 200621, key+" is not an array")
	for _, item := range items {
		child, ok := item.(object)
		r.need(ok, 200621, key+" holds something that is not an object")
		children = append(children, child)
	}
	return children
}

// words reads a text object.
func (r *cardReader) words(parent object, key string) string {
	text := field[object](parent, key)
	tag, content := field[string](text, "tag"), field[string](text, "content")
	r.elements++
	r.allow(tag, text)
	r.need(among(tag, "plain_text lark_md"), undocumented, key+" is not a text")
	if tag == "lark_md" {
		return r.marked(content, "\n")
	}
	return content
}

func (r *cardReader) marked(source, newline string) string {
	words, refused := r.markdown(source, newline)
	r.refused = cmp.Or(r.refused, refused)
	return words
}

func (r *cardReader) walk(parent object, key string, depth int, inForm bool) {
	r.need(depth <= 5, undocumented, "containers are nested too deeply")
	for _, e := range r.list(parent, key) {
		tag := field[string](e, "tag")
		r.elements++
		r.allow(tag, e)
		r.need((tag == "column") == (key == "columns"), undocumented, "columns, and only columns, sit in a column_set")
		r.need(depth == 0 || !among(tag, "form table"), undocumented, "a "+tag+" sits only directly under body")
		if id, ok := e["element_id"].(string); ok {
			r.need(elementID.MatchString(id), undocumented, "bad element_id "+id)
			r.claim("element_id", id)
		}
		if tag == "form" || inForm && among(tag, "button checker multi_select_static") {
			r.claim("name", field[string](e, "name"))
		}
		r.element(tag, e, depth, inForm)
	}
}

func (r *cardReader) element(tag string, e object, depth int, inForm bool) {
	switch tag {
	case "markdown":
		r.show(r.marked(field[string](e, "content"), " ")) // a single newline may be ignored
	case "div":
		r.show(r.words(e, "text"))
	case "checker":
		words := r.words(e, "text")
		r.show(words)
		r.rows = append(r.rows, fake.Row{ID: strings.TrimPrefix(field[string](e, "name"), rowPrefix), Text: words, Ticked: e["checked"] == true})
	case "button":
		r.button(e, inForm)
	case "multi_select_static":
		r.need(inForm, undocumented, "a multi-select sits only in a form")
	case "table":
		r.table(e)
	case "column_set":
		r.walk(e, "columns", depth+1, inForm)
	case "column":
		r.walk(e, "elements", depth, inForm)
	case "form":
		before := len(r.submits)
		r.walk(e, "elements", depth+1, true)
		r.need(len(r.submits) > before, undocumented, "a form needs a submit button")
	}
}

func (r *cardReader) button(e object, inForm bool) {
	const looks = "default primary danger text primary_text danger_text primary_filled danger_filled laser"
	b := fake.Button{Label: r.words(e, "text")}
	r.need(utf8.RuneCountInString(b.Label) <= 100, undocumented, "a button's label is too long")
	r.need(among(cmp.Or(field[string](e, "type"), "default"), looks), undocumented, "unknown button type")
	for _, behaviour := range r.list(e, "behaviors") {
		if behaviour["type"] == "callback" {
			value := field[object](behaviour, "value")
			r.need(value != nil, undocumented, "a callback's value must be an object")
			b.ID = field[string](value, buttonKey)
		}
	}
	action := field[string](e, "form_action_type")
	r.need(among(action, "submit reset") == inForm, undocumented, "a button has a form_action_type in a form, and only there")
	if action == "submit" {
		r.submits[b.ID] = field[string](e, "name")
	}
	r.buttons = append(r.buttons, b)
}

func (r *cardReader) table(e object) {
	r.tables++
	declared := map[string]bool{}
	for _, column := range r.list(e, "columns") {
		declared[field[string](column, "name")] = true
	}
	for _, row := range r.list(e, "rows") {
		for key := range row {
			r.need(declared[key], 200915, "the row key "+key+" is not a column")
		}
	}
}
