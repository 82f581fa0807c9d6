package mail

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/dsn"

	"daren/internal/text"
)

// An Incoming is a mail as far as it could be understood. Anyone may have written any of it.
type Incoming struct {
	Key      string // the same whenever this mail is read
	Received time.Time
	Kind     Kind
	ID       string   // empty unless it is safe to repeat in a header
	About    []string // the Message-IDs that it refers to, the likeliest first
	From     string   // of a bounce, the address that failed, if it says
	Subject  string
	Text     string // without what it quotes
	// NoMailbox says of a bounce that the address does not exist.
	NoMailbox bool
}

// A Kind says who wrote a mail, going by its headers.
type Kind int

// The kinds.
const (
	Noise     Kind = iota // a receipt, a warning of delay, a newsletter, or no mail at all
	Personal              // as far as headers show
	Automatic             // an out-of-office or its like
	Bounce
)

const (
	idPattern    = `[!-;=?-~]{1,200}@[!-;=?-~]{1,200}` // printable, with no space or bracket
	maxAbout     = 20
	maxParts     = 200
	maxTextRunes = 4000
)

var (
	messageID   = regexp.MustCompile(`^` + idPattern + `$`)
	bracketedID = regexp.MustCompile(`<(` + idPattern + `)>`)
	returnedID  = regexp.MustCompile(`(?i)Message-ID:\s*<(` + idPattern + `)>`)

	daemon      = regexp.MustCompile(`^(?i)(?:mailer-daemon|postmaster)@`)
	delayed     = regexp.MustCompile(`(?i)delay|warning|延迟`)
	autoSubject = regexp.MustCompile(`^(?i)\W*(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office|automatische antwort|abwesenheit` +
		`|réponse automatique|respuesta automática|resposta automática|自动回复|自動回覆|自动答复|自動返信)`)
)

// Parse reads a mail, which may have been cut short.
func Parse(raw []byte, received time.Time) Incoming {
	sum := sha256.Sum256(raw)
	in := Incoming{Key: hex.EncodeToString(sum[:12]), Received: received}
	e, err := enmime.NewParser(
		enmime.SkipMalformedParts(true), enmime.MaxMIMEParts(maxParts),
		enmime.DisableCharacterDetection(true),                                        // a guess would overrule the stated charset, and turn € into ¤
		enmime.SetReadPartErrorPolicy(func(*enmime.Part, error) bool { return true }), // keep the words before a cut
	).ReadEnvelope(bytes.NewReader(raw))
	if err != nil {
		// A reply must stop its follow-ups even if its body is past reading.
		header, _, _ := bytes.Cut(raw, []byte("\r\n\r\n"))
		if e, err = enmime.ReadEnvelope(bytes.NewReader(append([]byte("Content-Type: text/plain\r\n"), header...))); err != nil {
			return in
		}
	}
	in.Subject, in.Text = text.Clean(e.GetHeader("Subject")), text.Clip(unquoted(e.Text), maxTextRunes)
	if from, _ := e.AddressList("From"); len(from) > 0 {
		in.From = from[0].Address
	}
	if own := idsIn(bracketedID, e.GetHeader("Message-ID")); len(own) > 0 {
		in.ID = own[0]
	}
	in.About = idsIn(bracketedID, e.GetHeader("References")+e.GetHeader("In-Reply-To"))
	if id, found := strings.CutPrefix(in.Subject, unsubscribe); found && messageID.MatchString(id) {
		in.About = append(in.About, id)
	}

	if in.Kind = kindOf(e, in); in.Kind == Bounce {
		in.About = append(in.About, idsIn(returnedID, string(raw))...)
		in.readReport(e)
	}
	slices.Reverse(in.About)
	in.About = in.About[:min(len(in.About), maxAbout)]
	return in
}

func idsIn(pattern *regexp.Regexp, s string) (ids []string) {
	for _, match := range pattern.FindAllStringSubmatch(s, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func kindOf(e *enmime.Envelope, in Incoming) Kind {
	header := func(name string) string { return strings.ToLower(e.GetHeader(name)) }
	submitted := header("Auto-Submitted")
	switch {
	case strings.Contains(header("Content-Type"), "disposition-notification"):
		return Noise
	case e.Root.ContentType == "multipart/report", daemon.MatchString(in.From):
		return Bounce
	case submitted != "" && submitted != "no", header("X-Autoreply")+header("X-Autorespond") != "",
		header("Precedence") == "auto_reply", autoSubject.MatchString(in.Subject):
		return Automatic
	case len(in.About) == 0 && header("List-Unsubscribe") != "":
		return Noise
	default:
		return Personal
	}
}

// readReport tells a failure from a delay, and finds whose it is.
func (in *Incoming) readReport(e *enmime.Envelope) {
	in.From = e.GetHeader("X-Failed-Recipients")
	// The library gives up unless the first part is simple, which Gmail's is not. So it is shown only the status.
	status := e.Root.DepthMatchFirst(func(p *enmime.Part) bool { return strings.HasSuffix(p.ContentType, "delivery-status") })
	report, _ := dsn.ParseReport(&enmime.Part{ContentType: "multipart/report", FirstChild: &enmime.Part{NextSibling: status}})
	if report == nil || len(report.DeliveryStatus.RecipientDSNs) == 0 {
		if delayed.MatchString(in.Subject) {
			in.Kind = Noise
		}
		return
	}
	recipients := report.DeliveryStatus.RecipientDSNs
	i := slices.IndexFunc(recipients, dsn.IsFailed)
	if i < 0 {
		in.Kind = Noise
		return
	}
	_, in.From, _ = strings.Cut(recipients[i].Get("Final-Recipient"), ";")
	code, _, _ := strings.Cut(recipients[i].Get("Status"), " ")
	in.From, in.NoMailbox = strings.TrimSpace(in.From), noMailbox(code)
}
