package markdown

import (
	"sync"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// dialect reads CommonMark with tables, bent to how Chinese and figures are written.
var dialect = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithParseDelimiterFunc(parseEmphasis),
		parser.WithExtensions(extension.NewTableParser()),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](doubleTilde{}, 500)),
	)
})

// parseEmphasis makes **报价：**五千 bold, which CommonMark does not, and leaves
// the star of 4200*3 to arithmetic.
func parseEmphasis(block text.Reader, minimum int, processor parser.DelimiterProcessor, pc parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) > 1 && unicode.IsDigit(rune(line[1])) {
		if before := block.PrecedingCharacter(); unicode.IsDigit(before) || unicode.IsLetter(before) {
			return nil
		}
	}
	return parser.ParseDelimiterSimple(block, minimum, processor, pc)
}

// doubleTilde parses ~~struck~~ text. GitHub's rule takes one tilde too, which
// would strike out the middle of "10~50万粉，3~5位".
type doubleTilde struct{}

func (doubleTilde) Trigger() []byte { return []byte{'~'} }

func (d doubleTilde) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	return parser.ParseDelimiterSimple(block, 2, d, pc)
}

func (doubleTilde) IsDelimiter(b byte) bool { return b == '~' }

func (doubleTilde) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (doubleTilde) OnMatch(int) ast.Node { return extast.NewStrikethrough() }
