package aims

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A subject is a project, with the parts that people call it by.
type subject struct {
	campaign.Project
	customer, product string
}

// addProjects gives each customer ten. Names end in a few stock phrases, so a vague query fits hundreds.
func (o *office) addProjects(n int) []subject {
	in, subjects := newInventor(1), make([]subject, n)
	endings := strings.Split("新品推广,种草,Launch,双十一大促,春季上新,Summer Campaign,直播带货,品牌焕新,Black Friday,开箱评测,海外首发,Back to School", ",")
	for i := range subjects {
		s := &subjects[i]
		if s.customer = pick(in, []string{in.characters(3), in.word(3)}); i%10 > 0 {
			s.customer = subjects[i-1].customer
		}
		s.product = pick(in, []string{in.characters(4), in.word(3), fmt.Sprint(in.word(2), " ", in.IntN(100))})
		s.Project = campaign.Project{
			ID: campaign.ProjectID(fmt.Sprint("p", i)), Customer: access.CustomerID(fmt.Sprint("c", i/10)), Name: s.product + " " + in.common(endings),
			Owner: "admin", Created: time.Unix(1_700_000_000+int64(i), 0),
		}
	}
	for chunk := range slices.Chunk(subjects, 1000) {
		o.write(func(w *records.Writer) {
			for _, s := range chunk {
				if w.PutProject(s.Project); strings.HasSuffix(string(s.ID), "0") {
					w.PutCustomer(campaign.Customer{ID: s.Customer, Name: s.customer})
				}
			}
		})
	}
	return subjects
}

// mistype swaps two neighbouring letters or characters of a product's first word.
func (in inventor) mistype(s subject) string {
	first, _, _ := strings.Cut(s.product, " ")
	letters, at := []rune(s.Name), in.IntN(len([]rune(first))-1)
	letters[at], letters[at+1] = letters[at+1], letters[at]
	return string(letters)
}

// A lookup is one way of naming a project.
type lookup struct {
	name      string
	say       func(inventor, subject) string
	inMessage bool
	// sure is set if the project must be found. Otherwise another may fit better.
	sure bool
}

func lookups() []lookup {
	const brief = "预算大概三十万，主要投小红书和抖音，希望达人粉丝在 10-50w 之间，内容以真实体验为主。The client wants first drafts before the summer launch, with usage rights for 90 days. "
	return []lookup{
		{"exact", func(_ inventor, s subject) string { return s.Name }, false, true},
		{"partial", func(_ inventor, s subject) string { return s.customer + "的 " + s.product + " 项目" }, false, true},
		{"vague", func(_ inventor, s subject) string { return strings.TrimPrefix(s.Name, s.product) }, false, false},
		{"pinyin", func(_ inventor, s subject) string { return text.Sound(s.Name) }, false, true},
		{"typo", inventor.mistype, false, false},
		{"short-typo", func(in inventor, s subject) string { return strings.Fields(in.mistype(s))[0] }, false, false},
		{"in-message", func(_ inventor, s subject) string { return "继续 " + s.Name + "，再找 5 个达人" }, true, true},
		{"in-long-message", func(_ inventor, s subject) string {
			return s.customer + " " + s.Name + "：" + strings.Repeat(brief, 4)
		}, true, true},
	}
}

// resolve names a project, checks that it was found, and returns how long that took.
func (o *office) resolve(l lookup, in inventor, s subject) (took time.Duration) {
	said, found := l.say(in, s), false
	if l.inMessage {
		var mentioned tools.Mentioned
		took = timed(func() { o.read(func(db *records.Reader) { mentioned = tools.Mentions(db, said) }) })
		found = slices.ContainsFunc(slices.Concat(mentioned.Projects...), func(p campaign.Project) bool { return p.ID == s.ID })
	} else {
		var result tools.Result
		took = timed(func() { result = o.call("resolve_project", tools.JSON(map[string]string{"query": said})) })
		found = result.View.Project == s.ID || result.Status == tools.NeedsChoice
	}
	if l.sure && !found {
		o.t.Errorf("%s: %q does not find %q", l.name, said, s.Name)
	}
	return took
}

func BenchmarkNames(b *testing.B) {
	const projects, queries, editEvery = 10_000, 500, 20
	onEachStore(b, func(b *testing.B, db store.DB) {
		o, in := openOffice(b, db, adminAlone), newInventor(2)
		subjects := o.addProjects(projects)
		first := o.resolve(lookups()[0], in, subjects[0])
		b.Run("first", func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(first), "ms")
		})
		for _, l := range lookups() {
			b.Run(l.name, func(b *testing.B) {
				var took timings
				for i := range queries {
					if i%editEvery == 0 { // so that keeping up with changes is in the p99
						o.write(func(w *records.Writer) { w.PutProject(pick(in, subjects).Project) })
					}
					took = append(took, o.resolve(l, in, pick(in, subjects)))
				}
				took.report(b, "")
			})
		}
	})
}

func TestNamesResolve(t *testing.T) {
	o, in := openOffice(t, openBolt(t), adminAlone), newInventor(2)
	for _, s := range o.addProjects(50) {
		for _, l := range lookups() {
			l.sure = true // among so few, nothing fits better
			o.resolve(l, in, s)
		}
	}
}
