package browser

import (
	"encoding/json"
	"net/http"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/bot/mcp"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

func (s *site) token(member access.MemberID) (secret string) {
	s.write(func(db *records.Writer) { secret = db.IssueToken(member, "", s.Now()) })
	return secret
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

// A program is an MCP client that cannot show forms.
type program struct {
	*site
	session *sdk.ClientSession
}

func (s *site) program(member access.MemberID) program {
	transport := &sdk.StreamableClientTransport{Endpoint: s.Site.URL + "/mcp", HTTPClient: &http.Client{Transport: bearer(s.token(member))}}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(s.t.Context(), transport, nil)
	s.must(err)
	s.t.Cleanup(func() { _ = session.Close() })
	return program{s, session}
}

func (p program) call(tool, args string, want tools.Status) (outcome mcp.Outcome) {
	p.t.Helper()
	result, err := p.session.CallTool(p.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	p.must(err)
	if p.must(json.Unmarshal(tools.JSON(result.StructuredContent), &outcome)); outcome.Status != want {
		p.t.Fatalf("%s %s: got %+v, want the status %s", tool, args, outcome, want)
	}
	return outcome
}

// menu returns the names of its tools, each in brackets.
func (p program) menu() (names string) {
	for tool, err := range p.session.Tools(p.t.Context(), nil) {
		p.must(err)
		names += "[" + tool.Name + "]"
	}
	return names
}

func TestACardAskedForOverMCPIsConfirmedInTheBrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	v := s.visitor("manager")
	v.restart()
	p := s.program("manager")
	asked := p.call("save_current_requirements", `{"project":"Mate 90","product":"Mate 90 Pro"}`, tools.NeedsConfirmation)
	has(t, asked.Reason, string(access.Browser))
	s.settle()
	page := v.get("/")
	has(t, page.body, "An MCP client", "Mate 90 Pro")
	outcome := `{"proposal":"` + string(asked.Proposal) + `"}`
	p.call("get_outcome", outcome, tools.NeedsConfirmation)
	has(t, v.click(page.button("Save")).body, "✓ Brief saved")
	has(t, p.call("get_outcome", outcome, tools.OK).Receipt[0], "✓ Brief saved")
}

func TestMCPOffersEachRoleOnlyWhatIsItsOwn(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	s.write(func(db *records.Writer) {
		db.PutMember(access.Member{ID: "client", Name: "client", Role: access.Client, Customer: "sample-huawei", Lang: text.EN})
	})
	admins := s.program("admin").menu()
	has(t, admins, "[save_member]", "[search_creators]")
	lacks(t, admins, "[save_group]", "[read_document]", "[open_browser]", "[ask_user]", "erase", "release", "reveal")

	client := s.program("client")
	lacks(t, client.menu(), "[search_creators]", "[get_creator]", "[list_members]", "[list_spend]")
	projects := string(client.call("list_projects", `{}`, tools.OK).Data)
	has(t, projects, "Mate 90")
	lacks(t, projects, "Northpeak")
	has(t, string(s.program("viewer").call("list_projects", `{}`, tools.OK).Data), "Northpeak")
}
