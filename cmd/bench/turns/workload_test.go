// Package turns measures how many turns a second Daren and Eino's agent each
// get through, when the model takes no time to think.
package turns

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"daren/internal/access"
	"daren/tools"
)

// A turn is three model calls: a small look-up, a 2 KB list of creators, and
// a 300-character answer that names two of them with their figures.
const (
	question  = "Who would you put first for this one?"
	briefText = "The brief is unchanged."
	listTitle = "Creators found, page "
	catalogue = 25
)

type lookUp struct {
	Page      int      `json:"page" jsonschema:"Which page of the results to return, counting from the first page of this listing"`
	Project   string   `json:"project,omitempty" jsonschema:"The name of the project, or of its customer; by default the one under discussion"`
	Query     string   `json:"query,omitempty" jsonschema:"Words to look for in a creator's name, biography, categories and recent titles"`
	Platform  string   `json:"platform,omitempty" jsonschema:"The platform on which the creators publish, such as YouTube, TikTok or Instagram"`
	Countries []string `json:"countries,omitempty" jsonschema:"Two-letter codes of the countries in which the creators or their audiences live"`
	Limit     int      `json:"limit,omitempty" jsonschema:"The greatest number of rows to return, which is twenty unless the user asks"`
}

func toolName(i int) string { return "look_up_" + strconv.Itoa(i) }

const toolLine = "Look up creators, briefs or figures."

// lookUpResult is what both sides' tools do.
func (w *workload) lookUpResult(tool int, args lookUp) string {
	if tool == 0 {
		return briefText
	}
	return w.pages[args.Page].list
}

func (w *workload) area() (area tools.Area) {
	for i := range catalogue {
		area.Tools = append(area.Tools, tools.Def[lookUp, tools.None]{
			Name: toolName(i), Line: toolLine, Effect: tools.Read, Role: access.Viewer,
			Run: func(_ *tools.Env, args lookUp, _ tools.None) (tools.Result, error) {
				return tools.Result{Gist: w.lookUpResult(i, args)}, nil
			},
		}.Tool())
	}
	return area
}

// A page is one turn's list and the answer to it. No two are alike, so nothing can be reused between turns.
type page struct {
	list, answer string
	reply        []byte // the answer, as the model sends it
}

func newPage(number int) page {
	random := rand.New(rand.NewPCG(1, uint64(number)))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[random.IntN(len(all))]
	}
	type creator struct {
		name             string
		followers, views int
	}
	var creators []creator
	list := fmt.Sprintf("%s%d\n#|name|handle|platform|country|followers|avg_views|why\n", listTitle, number)
	for len(list) < 2000 {
		name := pick("Pixel Byte Circuit Lens Signal Copper Velvet Quartz Nimbus Ember Harbor Maple") +
			pick("Otter Heron Newt Vole Lynx Finch Stoat Marten Wren Gecko Tapir Ibis") + pick("Lab Tech Daily Tests Studio Notes Works")
		if strings.Contains(list, name) {
			continue
		}
		c := creator{name, 1000 * (50 + random.IntN(900)), 100 * (100 + random.IntN(2000))}
		creators = append(creators, c)
		list += fmt.Sprintf("%d|%s|%s|youtube|%s|%d|%d|%s\n", len(creators), name, strings.ToLower(name), pick("GB DE FR"),
			c.followers, c.views, pick("数码·手机影像评测与续航实测 数码·开箱和上手体验 Technology·phone-camera-reviews Technology·laptop-and-tablet-guides"))
	}
	a, b := creators[random.IntN(5)], creators[5+random.IntN(5)]
	answer := fmt.Sprintf("I would start with %s, who has %dK followers and reviews phones in depth. %s has %dK followers and a younger "+
		"audience, so that channel is the natural second choice. Neither has given us a quote yet, which means that the cost "+
		"is still unknown. The rest of the list fits the brief less well.", a.name, a.followers/1000, b.name, b.followers/1000)
	if number%2 == 1 {
		answer = fmt.Sprintf("首推 %s，%.1f万粉，主做手机评测，内容和这次的卖点最贴。%s 有 %.1f万粉，观众更年轻，适合排在第二位。"+
			"两位都还没有报价，所以总花费暂时未知。名单里其余几位和需求的契合度低一些，可以先放一放。", a.name, float64(a.followers)/1e4, b.name, float64(b.followers)/1e4)
	}
	return page{list, answer, completion(`"content":`+string(tools.JSON(answer)), "stop")}
}

func completion(message, finish string) []byte {
	return fmt.Appendf(nil, `{"id":"c","object":"chat.completion","model":"m","choices":[{"index":0,"message":{"role":"assistant",%s},"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":6000,"completion_tokens":40,"total_tokens":6040}}`, message, finish)
}

// A workload is the scripted model and the data behind the tools. The model reads
// a request without decoding it, so that its own cost hides little of either side's.
type workload struct {
	url     string
	pages   []page
	turns   atomic.Int64
	calls   atomic.Int64
	bytes   atomic.Int64
	first   atomic.Pointer[[]byte] // the first request of all
	buffers sync.Pool
}

func newWorkload(tb testing.TB, turns int) *workload {
	w := &workload{buffers: sync.Pool{New: func() any { return new(bytes.Buffer) }}}
	for i := range turns {
		w.pages = append(w.pages, newPage(i))
	}
	server := httptest.NewServer(w)
	tb.Cleanup(server.Close)
	w.url = server.URL
	return w
}

func (w *workload) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body := w.buffers.Get().(*bytes.Buffer)
	defer w.buffers.Put(body)
	body.Reset()
	if _, err := body.ReadFrom(r.Body); err != nil {
		return
	}
	if w.bytes.Add(int64(body.Len())); w.calls.Add(1) == 1 {
		w.first.Store(new(bytes.Clone(body.Bytes())))
	}
	// The latest turn is within the last 32 KB, whether the tools come before the messages or after.
	tail := body.Bytes()[max(0, body.Len()-32<<10):]
	for {
		at := bytes.Index(tail[1:], []byte(question))
		if at < 0 {
			break
		}
		tail = tail[at+1:]
	}
	out.Header().Set("Content-Type", "application/json")
	_, _ = out.Write(w.step(tail)) // the caller notices a lost answer
}

func (w *workload) step(turn []byte) []byte {
	call := func(tool int, page int64) []byte {
		return completion(fmt.Sprintf(`"content":"","tool_calls":[{"id":"call_%d_%d","type":"function","function":{"name":%q,"arguments":"{\"page\":%d}"}}]`,
			tool, w.calls.Load(), toolName(tool), page), "tool_calls")
	}
	if _, rest, listed := bytes.Cut(turn, []byte(listTitle)); listed {
		digits, _, _ := bytes.Cut(rest, []byte(`\`))
		number, _ := strconv.Atoi(string(digits)) // newPage wrote it
		return w.pages[number].reply
	}
	if bytes.Contains(turn, []byte(briefText)) {
		return call(1, (w.turns.Add(1)-1)%int64(len(w.pages)))
	}
	return call(0, 0)
}

// opening returns the system text and the user's message of the first request.
func (w *workload) opening(tb testing.TB) (system, user string) {
	var request struct{ Messages []struct{ Content string } }
	if err := json.Unmarshal(*cmp.Or(w.first.Load(), new([]byte)), &request); err != nil || len(request.Messages) != 2 {
		tb.Fatalf("the first request has %d messages: %v", len(request.Messages), err)
	}
	return request.Messages[0].Content, request.Messages[1].Content
}
