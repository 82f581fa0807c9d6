package records

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// words finds a person's names and contacts in stored text, in any case, and not as part of a longer word.
type words struct {
	pattern *regexp.Regexp
	encoded [][]byte // in lower case, as JSON spells them, and a handle without its @
	mark    string   // stands in for one
}

var wordCharacter = regexp.MustCompile(`^\w$`)

func newWords(all []string, mark string) words {
	edge := func(b byte) string {
		if wordCharacter.Match([]byte{b}) {
			return `\b`
		}
		return "" // Chinese has no spaces
	}
	ws, choices := words{mark: mark}, []string{`\b\B`} // which matches nothing
	for _, word := range slices.SortedFunc(slices.Values(all), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		choices = append(choices, edge(word[0])+regexp.QuoteMeta(word)+edge(word[len(word)-1]))
		quoted, _ := json.Marshal(strings.TrimPrefix(word, "@")) // a string always encodes
		ws.encoded = append(ws.encoded, bytes.ToLower(quoted[1:len(quoted)-1]))
	}
	ws.pattern = regexp.MustCompile("(?i)" + strings.Join(choices, "|"))
	return ws
}

var handleGoesOn = regexp.MustCompile(`^[.-]\w`)

// find returns where in s the words are. "@amy" is not in "@amy.lee", and nor is a link that ends so.
func (ws words) find(s string) [][]int {
	return slices.DeleteFunc(ws.pattern.FindAllStringIndex(s, -1), func(at []int) bool {
		return strings.ContainsAny(s[at[0]:at[1]], "@/") && handleGoesOn.MatchString(s[at[1]:])
	})
}

// mayBeIn rules out most of a large library's JSON records, at little cost.
func (ws words) mayBeIn(record []byte) bool {
	lower := bytes.ToLower(record)
	return slices.ContainsFunc(ws.encoded, func(word []byte) bool { return bytes.Contains(lower, word) })
}

// in reports whether any text in a record has one of the words.
func (ws words) in(record any) bool {
	data, _ := json.Marshal(record) // it was decoded from JSON
	found := false
	rewrite(data, func(_, s string) string {
		// A message holds a tool's arguments and results as JSON within JSON.
		nested := strings.IndexAny(s, "{[") == 0 && json.Valid([]byte(s))
		found = found || nested && ws.in(json.RawMessage(s)) || !nested && len(ws.find(s)) > 0
		return s
	})
	return found
}

// prose names the fields that hold people's own words. Any other may be an id, a
// date or a state, which a creator called "Open" must not take with them.
func prose(field string) bool {
	return slices.Contains([]string{
		"audience", "body", "competitors", "content", "file", "goal", "kpis", "note", "notes", "payment", "product_info",
		"reason", "references", "rights", "selling_points", "source", "subject", "summary", "terms", "text", "why",
	}, field)
}

// scrub returns a JSON record with the words replaced in its prose, or nil if it has none there.
func (ws words) scrub(record []byte) []byte {
	if !ws.mayBeIn(record) {
		return nil
	}
	return rewrite(record, func(field, s string) string {
		if !prose(field) {
			return s
		}
		for _, at := range slices.Backward(ws.find(s)) {
			s = s[:at[0]] + ws.mark + s[at[1]:]
		}
		return s
	})
}

// rewrite puts each string of a JSON value through change. It returns nil if none changed, or it is not JSON.
func rewrite(data []byte, change func(field, s string) string) []byte {
	changed := false
	var walk func(field string, value any) any
	walk = func(field string, value any) any {
		switch v := value.(type) {
		case string:
			value = change(field, v)
			changed = changed || value != v
		case []any:
			for i := range v {
				v[i] = walk(field, v[i])
			}
		case map[string]any:
			for name := range v {
				v[name] = walk(name, v[name])
			}
		}
		return value
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return nil
	}
	if value = walk("", value); !changed {
		return nil
	}
	data, _ = json.Marshal(value) // it was decoded from JSON
	return data
}
