package account

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/scenarios"
)

// value is one leaf of the data, with all that it could be. A long number may be an instant too.
type value struct {
	path, text string
	field      *field
	record     *record
	rule       *scenarios.Field
	// order is its place in the data.
	order int

	numeric bool
	number  float64
	// currency is the one that a text such as "$9.99" has.
	currency string
	moment   *moment
	// phrase is set if it can be shown as text, and parts are its words and numbers.
	phrase lex.Tokens
	parts  []string
	// flag is set for true and false, code for a name that is meant for programs, such as IN_TRANSIT, and
	// marked for a text in Markdown or HTML, and dated for a text that reads as a date.
	flag, code, marked, dated bool
	// target is the value as the address of a link or an image.
	target string
}

var (
	noRule      = &scenarios.Field{}
	codeLike    = regexp.MustCompile(`^(?:[a-z]+(?:[_.-]?[a-zA-Z]+)*|[A-Z]+(?:_[A-Z0-9]+)*)$`)
	addressLike = regexp.MustCompile(`^(?:[a-z][a-z0-9+.-]*:|\.{0,2}/|#)\S+$|^\S+\.[a-z][a-z0-9]{1,4}$`)
	// markup is what disappears or is replaced when Markdown, HTML or a chat's mentions are rendered.
	markup       = regexp.MustCompile(`\]\([^()\s]+\)|<[/@#!a-zA-Z][^<>]*>|&[a-z]+;|:[a-z_]+:|\*\*|(?m:^#+ |^[-*] )` + "|`")
	isoDuration  = regexp.MustCompile(`^P(?:(\d+)D)?(?:T((?:\d+(?:\.\d+)?[HMS])+))?$`)
	plainDecimal = regexp.MustCompile(`^[-+]?\d+(?:\.\d+)?$`)
)

// newValue returns nil for a leaf that says nothing.
func newValue(node *datatree.Node) *value {
	v := &value{text: node.Text, rule: noRule, flag: node.Kind == datatree.Bool}
	switch {
	case node.Kind == datatree.Null || strings.TrimSpace(node.Text) == "":
		return nil
	case node.Kind == datatree.Number || plainDecimal.MatchString(node.Text):
		v.number, _ = strconv.ParseFloat(node.Text, 64)
		v.numeric, v.moment = true, epochMoment(v.number)
		if node.Kind == datatree.String && len(node.Text) >= minGroupedDigits && !strings.Contains(node.Text, ".") {
			v.phrase = lex.Tokenize(node.Text)
		}
	case node.Kind == datatree.String:
		v.readText()
	}
	v.parts = parts(v.phrase)
	return v
}

// minGroupedDigits is the length from which a text of digits may be a telephone or account number, which pages group at will.
const minGroupedDigits = 7

func (v *value) readText() {
	v.moment = parseMoment(v.text)
	if v.moment != nil {
		return
	}
	if match := isoDuration.FindStringSubmatch(v.text); match != nil && match[1]+match[2] != "" {
		days, _ := strconv.Atoi(match[1])
		rest, _ := time.ParseDuration(strings.ToLower(match[2]))
		v.numeric, v.number = true, float64(days)*secondsPerDay+rest.Seconds()
		return
	}
	if day, ok := weekdayNames["en"][strings.ToLower(v.text)]; ok {
		v.moment = &moment{Time: time.Date(1, time.January, int(day), 0, 0, 0, 0, time.UTC), isWeekday: true} // the year 1 starts on a Monday
	}
	v.phrase, v.code, v.marked = lex.Tokenize(v.text), codeLike.MatchString(v.text), markup.MatchString(v.text)
	if v.marked {
		v.phrase = lex.Tokenize(markup.ReplaceAllString(v.text, " "))
	}
	if addressLike.MatchString(v.text) {
		v.target = NormalTarget(v.text)
	}
	if !v.readDate() {
		v.readAmount()
	}
}

const secondsPerDay = 86400

// readDate reports whether a text is a date as people write it. It counts as one only if that is
// the same whether the day or the month comes first.
func (v *value) readDate() bool {
	if len(v.text) > maxMomentLength {
		return false
	}
	var days []string
	for _, monthFirst := range []bool{false, true} {
		for _, r := range v.phrase.Read(lex.Style{MonthFirst: monthFirst}) {
			if kind(r.Key[0]) == dateKind && r.From == 0 && r.To == len(v.phrase) && !strings.HasPrefix(r.Key, "d0000") {
				days = append(days, r.Key[1:])
			}
		}
	}
	v.dated = days != nil
	if len(slices.Compact(days)) == 1 && !strings.Contains(v.text, ".") { // 4.11.23 is as often a version
		v.moment = parseMoment(days[0])
	}
	return v.dated
}

// readAmount lets a text that is a number with a currency or a unit, such as "$9.99", count as that number.
func (v *value) readAmount() {
	if len(v.text) > maxFigureLength || !slices.ContainsFunc(v.phrase, func(t lex.Token) bool { return t.Kind == lex.Digits }) {
		return
	}
	for _, r := range v.phrase.Read(lex.Style{SpacedGroups: true}) {
		_, end := unitAt(v.phrase, r.To)
		rest := v.phrase[end:].Spelling()
		if r.Key[0] == 'n' && !r.Loose && len(parts(v.phrase[:r.From])) == 0 && len(parts(v.phrase[end:])) == 0 {
			v.numeric, v.number, v.currency = true, lex.Decimal(r.Key[1:]).Float(), r.Currency
			if r.Currency != "" || rest == "%" {
				v.phrase = nil
			}
			return
		}
	}
}

// NormalTarget removes from an address what does not change where it leads.
func NormalTarget(target string) string {
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	for _, prefix := range []string{"https://", "http://", "mailto:", "./"} {
		target = strings.TrimPrefix(strings.TrimSpace(target), prefix)
	}
	return strings.TrimSuffix(target, "/")
}

// blank reports whether a value is one that pages leave out to say "none" or "just one".
func (v *value) blank() bool {
	noneOrOne := v.numeric && (v.number == 0 || math.Abs(v.number) == 1)
	return v.flag || noneOrOne || slices.Contains(v.rule.Map[v.text], "")
}

// bits is how unlikely it is that a page shows a value by chance.
func (v *value) bits() float64 {
	switch {
	case v.phrase != nil:
		return textBits(v.phrase)
	case v.numeric:
		return numberBits(strings.Trim(strings.ReplaceAll(v.text, ".", ""), "-"))
	case v.moment != nil:
		return dayBits
	}
	return 0
}

// namesRecord reports whether a value is a text that tells its record from all the others.
func (v *value) namesRecord() bool {
	unique := len(v.field.values) > 1 && len(v.field.holders) == len(v.field.values)
	return unique && v.phrase != nil && !v.numeric && !v.field.many
}
