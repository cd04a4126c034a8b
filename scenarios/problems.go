package scenarios

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/words"
)

// problems collects the faults of a config, so that a user can fix them all at once.
type problems []error

func (p *problems) add(key, format string, args ...any) {
	*p = append(*p, fmt.Errorf("%s: %s", key, fmt.Sprintf(format, args...)))
}

func (p *problems) err() error { return errors.Join(*p...) }

func (p *problems) oneOf(key, value string, valid []string) {
	if value == "" {
		p.add(key, "is required: one of %s", strings.Join(valid, ", "))
	} else if !slices.Contains(valid, value) {
		p.add(key, "unknown value %q%s", value, suggest.Hint(value, valid))
	}
}

func (p *problems) between(key string, value, low, high float64) {
	if value < low || value > high {
		p.add(key, "%v is not between %v and %v", value, low, high)
	}
}

var (
	validID    = regexp.MustCompile(`^[\pL\pN](?:[\pL\pM\pN._-]{0,62}[\pL\pM\pN_-])?$`)
	deviceName = regexp.MustCompile(`(?i)^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)`)
)

// id checks a name that becomes a folder or a file. Some file systems ignore case, so this does too.
func (p *problems) id(key, id string, seen map[string]bool) {
	switch folded := strings.ToLower(id); {
	case id == "":
		p.add(key, "is required")
	case !validID.MatchString(id):
		p.add(key, `%q cannot be an id: use up to 64 letters, digits, ".", "_" and "-", starting with a letter or digit, and no path`, id)
	case deviceName.MatchString(id):
		p.add(key, "%q cannot be an id: Windows allows no folder of that name", id)
	case seen[folded]:
		p.add(key, "duplicate id %q", id)
	default:
		seen[folded] = true
	}
}

var inItem = regexp.MustCompile(`^(.*?): item (\d+): (.*)$`)

// maxItemFaults is the most different faults of items that an error lists.
const maxItemFaults = 10

// condense tells a fault that many items of a dataset share only once.
func condense(err error) error {
	if err == nil || !slices.ContainsFunc(strings.Split(err.Error(), "\n"), inItem.MatchString) {
		return err
	}
	var lines []string
	var faults [][2]string
	items := map[[2]string][]string{}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		match := inItem.FindStringSubmatch(line)
		if match == nil {
			lines = append(lines, line)
			continue
		}
		fault := [2]string{match[1], match[3]}
		if items[fault] == nil {
			faults = append(faults, fault)
		}
		items[fault] = append(items[fault], match[2])
	}
	for _, fault := range faults[:min(len(faults), maxItemFaults)] {
		noun := "item"
		if len(items[fault]) > 1 {
			noun = "items"
		}
		lines = append(lines, fmt.Sprintf("%s: %s %s: %s", fault[0], noun, words.List(items[fault]), fault[1]))
	}
	if more := len(faults) - maxItemFaults; more > 0 {
		lines = append(lines, "and "+words.Count(more, "more fault"))
	}
	return errors.New(strings.Join(lines, "\n"))
}
