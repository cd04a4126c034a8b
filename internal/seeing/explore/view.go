package explore

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
)

// view is a sight whose controls can be known again in another.
type view struct {
	browser.Sight
	controls []*control
	// counts has how often each text occurs, once it is needed.
	counts map[string]int
}

type control struct {
	browser.Control
	index int
	// key names it in any state. Those of a family are repeats of one control, such as the button of each row.
	key, family string
	// row is the repeated item that it is a part of, if any, and rowName the first words of that.
	row      browser.Place
	rowName  string
	rowTexts []string
	// sampled is set for the few of its family, and of its like, that are tried.
	sampled bool
}

func (c *control) isField() bool { return c.Kind == "text" || c.Kind == "picker" || c.Kind == "select" }

// String names the control for a person.
func (c *control) String() string {
	noun := map[string]string{"text": "field", "picker": "field", "select": "select", "link": "link", "slider": "slider"}[c.Kind]
	switch {
	case c.Role == "tab" || c.Role == "switch":
		noun = c.Role
	case c.Type == "checkbox" || c.Role == "checkbox":
		noun = "checkbox"
	case c.Kind == "toggle":
		noun = "option"
	case c.Kind == "guess":
		noun = "<" + c.Type + ">"
	case noun == "":
		noun = "button"
	}
	text := fmt.Sprintf("the %s %.40q", noun, c.Name)
	if c.Name == "" {
		text = "an unnamed " + noun
	}
	if c.rowName != "" && !strings.Contains(c.Name, c.rowName) {
		text += fmt.Sprintf(" of %.30q", c.rowName)
	}
	return text
}

func newView(sight browser.Sight) *view {
	v := &view{Sight: sight}
	byPath := map[string][]*control{}
	for i, seen := range sight.Controls {
		c := &control{Control: seen, index: i}
		v.controls, byPath[c.Path+c.Kind] = append(v.controls, c), append(byPath[c.Path+c.Kind], c)
	}
	for _, like := range byPath {
		v.findRows(like)
		findFamilies(like)
	}
	return v
}

// usableOrNot returns the control with a key, or an empty one.
func (v *view) usableOrNot(key string) *control {
	if at := slices.IndexFunc(v.controls, func(c *control) bool { return c.key == key }); at >= 0 {
		return v.controls[at]
	}
	return &control{Control: browser.Control{Disabled: true}}
}

func (v *view) usable(key string) *control {
	if c := v.usableOrNot(key); !c.Disabled && !c.Covered {
		return c
	}
	return nil
}

// textIn returns the lines within a place. The empty place is the whole page.
func (v *view) textIn(place browser.Place) (texts []string) {
	for _, line := range v.Lines {
		if line.Place.Within(place) {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

// findRows gives a row to each control that has its like at the same spot of another item, with text of its own.
func (v *view) findRows(like []*control) {
	levels := make([][]string, len(like))
	for i, c := range like {
		levels[i] = strings.Split(string(c.Place), "/")
	}
	for i, c := range like {
		// Two items are rows if their controls are named alike, and three in any case.
		const enough = 2
		repeats := make([]int, len(levels[i]))
		for j, other := range like {
			level, only := differAt(levels[i], levels[j])
			switch {
			case !only || cell.MatchString(levels[i][level]) || c.Group != "" && c.Group == other.Group:
			case c.Kind == "guess" || c.Kind == "toggle" || firstWord(c.Name) == firstWord(other.Name):
				repeats[level] += enough
			default:
				repeats[level]++
			}
		}
		for level := len(repeats) - 2; level > 0 && !hasWord.MatchString(c.rowName); level-- {
			if repeats[level] < enough {
				continue
			}
			row := browser.Place(strings.Join(levels[i][:level+1], "/"))
			// Its own label does not make a row of it.
			if texts := slices.DeleteFunc(v.textOutsideControls(row), func(text string) bool {
				return c.isField() && strings.Contains(text, c.Name) || c.Kind == "toggle" && strings.Contains(c.Name, text)
			}); len(texts) > 0 {
				c.row, c.rowTexts, c.rowName = row, texts, v.nameAmong(texts)
			}
		}
	}
}

var cell = regexp.MustCompile(`^t[dh]\d`)

// textOutsideControls returns the lines within a place that are no button's name.
func (v *view) textOutsideControls(place browser.Place) (texts []string) {
	buttons := slices.DeleteFunc(slices.Clone(v.controls), func(c *control) bool { return c.Kind != "button" || !c.Place.Within(place) })
	for _, line := range v.Lines {
		if line.Place.Within(place) && !slices.ContainsFunc(buttons, func(c *control) bool { return line.Place.Within(c.Place) }) {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func (c *control) isButton() bool { return c.Kind == "button" || c.Kind == "guess" || c.Kind == "link" }

// differAt returns the level at which two places differ, if there is only one.
func differAt(a, b []string) (level int, only bool) {
	count := 0
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			level, count = i, count+1
		}
	}
	return level, count == 1
}

var hasWord = regexp.MustCompile(`\pL{3}|\p{Han}`)

// nameAmong returns the text that tells a row from the others best.
func (v *view) nameAmong(texts []string) string {
	if v.counts == nil {
		v.counts = map[string]int{}
		for _, line := range v.Lines {
			v.counts[line.Text]++
		}
	}
	rank := func(text string) int {
		if !hasWord.MatchString(text) {
			return len(v.Lines)
		}
		return v.counts[text]
	}
	return slices.MinFunc(texts, func(a, b string) int { return rank(a) - rank(b) })
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, " ")
	return digits.ReplaceAllString(word, "0")
}

var digits = regexp.MustCompile(`\d[\d.,:]*`)

// How many are tried: of a family in rows, of another family, and of like controls that each have their own name.
const ofRows, ofFamily, ofNamed = 2, 3, 8

// findFamilies names some like controls, and chooses those to try.
func findFamilies(like []*control) {
	families, leaders := map[string][]*control{}, []*control{}
	for _, c := range like {
		c.family = c.Path + " " + c.Kind + " " + c.sharedName()
		if c.key = fmt.Sprint(c.family, " #", len(families[c.family])); len(families[c.family]) == 0 {
			leaders = append(leaders, c)
		}
		families[c.family] = append(families[c.family], c)
	}
	most := ofNamed
	if len(leaders) > 2*ofNamed && !leaders[0].isField() { // so many are the items of a list
		most = ofFamily + 1
	}
	for _, leader := range spread(leaders, most) {
		count := ofFamily
		if leader.row != "" {
			count = ofRows
		}
		for _, c := range spread(families[leader.family], count) {
			c.sampled = true
		}
	}
}

// sharedName is what a control's name has in common with those of its repeats, as "Remove Apple" has with "Remove Pear".
func (c *control) sharedName() string {
	if c.row != "" && (c.Kind == "toggle" || c.Kind == "guess") {
		return "at " + string(c.Place[len(c.row):])
	}
	name := c.Name
	for _, text := range c.rowTexts {
		word, _, _ := strings.Cut(text, " ")
		for _, own := range []string{text, word} {
			if hasWord.MatchString(own) {
				name = strings.Replace(name, own, "", 1)
			}
		}
	}
	if c.isButton() && len(name) > maxLabel {
		return "card"
	}
	return digits.ReplaceAllString(name, "0")
}

// maxLabel is the most bytes of a control's own name. A longer text is that of a card.
const maxLabel = 30

// spread returns the first few of a list and its last, some number in all.
func spread[T any](all []T, count int) []T {
	if len(all) <= count {
		return all
	}
	return append(slices.Clone(all[:count-1]), all[len(all)-1])
}

// nearness is the number of levels that two places share.
func nearness(a, b browser.Place) int {
	first, second := strings.Split(string(a), "/"), strings.Split(string(b), "/")
	shared := 0
	for shared < min(len(first), len(second)) && first[shared] == second[shared] {
		shared++
	}
	return shared
}
