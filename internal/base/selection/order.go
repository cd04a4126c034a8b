package selection

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// class is a kind of value that has an order of its own. Where a field mixes them, they sort in this order.
type class int

const (
	number class = iota
	duration
	instant
	text
	absent
)

// sortKey is a value made ready for comparing.
type sortKey struct {
	class   class
	amount  *big.Rat
	letters []byte
}

// order fills in the records' keys, and returns a comparison of records by their indexes.
func (l *List) order(list *datatree.Node, sort string) (func(a, b int) int, error) {
	if sort == "" {
		return func(int, int) int { return 0 }, nil
	}
	field, descending := strings.CutPrefix(sort, "-")
	collator := collate.New(language.Und, collate.IgnoreCase)
	keys, known := make([]sortKey, len(list.Items)), len(list.Items) == 0
	for i, record := range list.Items {
		value, _ := follow(record, nil, field)
		if value == nil {
			keys[i].class = absent
			continue
		}
		if value.Kind >= datatree.List {
			return nil, fmt.Errorf("%q is %s in %s, which has no order%s", field, value.Kind, l.Records[i].Path, suggest.Hint(field, fieldsOf(list)))
		}
		keys[i], l.Records[i].Key, known = newSortKey(value, collator), value.Text, true
	}
	if !known {
		return nil, fmt.Errorf("%w %q%s", ErrNoField, field, suggest.Hint(field, fieldsOf(list)))
	}
	return func(a, b int) int {
		if descending && keys[a].class != absent && keys[b].class != absent {
			a, b = b, a
		}
		return keys[a].compare(keys[b])
	}, nil
}

func (k sortKey) compare(other sortKey) int {
	if k.class == other.class && k.amount != nil {
		return k.amount.Cmp(other.amount)
	}
	return cmp.Or(cmp.Compare(k.class, other.class), bytes.Compare(k.letters, other.letters))
}

var decimal = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?$`)

// price matches an amount as English writes it, such as $1,248.50.
var price = regexp.MustCompile(`^(-?)\p{Sc}?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)$`)

func newSortKey(value *datatree.Node, collator *collate.Collator) sortKey {
	written := strings.TrimSpace(value.Text)
	if written == "" {
		return sortKey{class: absent}
	}
	if parts := price.FindStringSubmatch(written); parts != nil {
		written = parts[1] + strings.ReplaceAll(parts[2], ",", "")
	}
	if decimal.MatchString(written) {
		if amount, ok := new(big.Rat).SetString(written); ok {
			return sortKey{class: number, amount: amount}
		}
	}
	if seconds := secondsSinceEpoch(written); seconds != nil {
		return sortKey{class: instant, amount: seconds}
	}
	if seconds := secondsOfDuration(written); seconds != nil {
		return sortKey{class: duration, amount: seconds}
	}
	return sortKey{class: text, letters: collator.KeyFromString(new(collate.Buffer), written)}
}

var instantLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04Z0700", "2006-01-02T15:04", time.DateOnly,
}

// secondsSinceEpoch reads an ISO 8601 date or instant. One with no offset counts as UTC.
func secondsSinceEpoch(written string) *big.Rat {
	written = strings.Replace(written, " ", "T", 1)
	for _, layout := range instantLayouts {
		if moment, err := time.Parse(layout, written); err == nil {
			seconds := big.NewRat(int64(moment.Nanosecond()), int64(time.Second))
			return seconds.Add(seconds, big.NewRat(moment.Unix(), 1))
		}
	}
	return nil
}

var isoDuration = regexp.MustCompile(`^P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?$|^P(\d+)D$`)

// secondsOfDuration reads an ISO 8601 duration, such as PT9H30M, which as text would sort after PT10H.
func secondsOfDuration(written string) *big.Rat {
	parts := isoDuration.FindStringSubmatch(written)
	if parts == nil || written == "PT" {
		return nil
	}
	seconds := new(big.Rat)
	for i, unit := range []int64{86400, 3600, 60, 1, 86400} {
		if count, ok := new(big.Rat).SetString(parts[i+1]); ok {
			seconds.Add(seconds, count.Mul(count, big.NewRat(unit, 1)))
		}
	}
	return seconds
}
