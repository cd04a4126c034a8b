// Package vary changes a scenario's data, to see how a page that is bound to it follows. It keeps the
// data's shape, and leaves alone what a page may rightly depend on: ids, codes, dates and addresses.
package vary

import (
	"bytes"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Data returns valid data in one of setting.Variations, or nil if that would change nothing. A value
// that occurs in known, such as the prompt, stays: a page may have it from there.
func Data(kind string, data json.RawMessage, known string) json.RawMessage {
	tree, err := datatree.ParseJSON(data)
	if err != nil {
		return nil
	}
	before := tree.JSON()
	switch kind {
	case "values":
		changeValues(tree, strings.ToLower(known))
	case "empty":
		emptyLists(tree)
	case "long":
		lengthenTexts(tree)
	}
	if after := tree.JSON(); !bytes.Equal(before, after) {
		return after
	}
	return nil
}

// emptyLists empties the outermost lists of several records. A pair of numbers, or the one record of a list, is part of the shape.
func emptyLists(node *datatree.Node) {
	if node.Kind == datatree.List && len(node.Items) > 1 && node.Items[0].Kind == datatree.Object {
		node.Items = nil
	}
	for _, item := range node.Items {
		emptyLists(item)
	}
}

var (
	namesID = regexp.MustCompile(`(?:^|[._ -])(?i:ids?|index|code)(?:\[\])?$|[a-z](?:Id|ID|Index|Code)s?(?:\[\])?$`)
	decimal = regexp.MustCompile(`^-?\d+\.\d+$`)
	// machineText matches an address, a path, a code, or a text that starts with a figure as a date does.
	machineText = regexp.MustCompile(`://|^\S+[@/_]\S+$|^[^\pL]`)
)

// isProse reports whether a text is written for people, as a name is.
func isProse(node *datatree.Node) bool {
	first, _ := utf8.DecodeRuneInString(node.Text)
	isToken := !strings.Contains(node.Text, " ") && (unicode.IsLower(first) || node.Text == strings.ToUpper(node.Text) && unicode.IsUpper(first))
	return node.Kind == datatree.String && node.Text != "" && !isToken && !machineText.MatchString(node.Text) && !isDate(node.Text)
}

var monthAndDay = regexp.MustCompile(`^\pL{3,9}\.?,? \d`)

func isDate(text string) bool {
	return monthAndDay.MatchString(text) && strings.ContainsAny(text, ",:")
}

// shrink keeps numbers within any bounds that they have, such as those of a rating, and in their order.
const shrink = 0.73

func changeValues(tree *datatree.Node, known string) {
	old, counts, categories := map[string]bool{}, countsIn(tree), categoriesIn(tree)
	tree.Walk(func(_ datatree.Path, node *datatree.Node) { old[node.Text] = true })
	tree.Walk(func(path datatree.Path, node *datatree.Node) {
		switch {
		case counts[node.Text]: // a page may have counted for itself
		case node.Items != nil || namesID.MatchString(path.Pattern()) || strings.Contains(known, strings.ToLower(node.Text)):
		case node.Kind == datatree.Number || node.Kind == datatree.String && decimal.MatchString(node.Text):
			node.Text = otherNumber(node.Text, old)
		case isProse(node) && !categories[path.Pattern()]:
			node.Text = otherText(node.Text)
		}
	})
}

// countsIn returns the length of each list, and how many records have each value of a field.
func countsIn(tree *datatree.Node) map[string]bool {
	counts, groups := map[string]bool{}, map[[2]string]int{}
	tree.Walk(func(path datatree.Path, node *datatree.Node) {
		if node.Kind == datatree.List {
			counts[strconv.Itoa(len(node.Items))] = true
		}
		groups[[2]string{path.Pattern(), node.Text}]++
	})
	for _, size := range groups {
		counts[strconv.Itoa(size)] = true
	}
	return counts
}

// otherNumber returns a number with as many decimals, and none of the old ones if it can.
func otherNumber(text string, old map[string]bool) string {
	value, err := strconv.ParseFloat(text, 64)
	_, fraction, _ := strings.Cut(text, ".")
	size := math.Abs(value)
	isCount, isYear, isTime := size < 10, size >= 1900 && size <= 2100, size >= 1e9
	if err != nil || strings.ContainsAny(text, "eE") || fraction == "" && (isCount || isYear || isTime) || value == 0 {
		return text
	}
	const tries = 5
	changed, step := "", math.Copysign(math.Pow10(-len(fraction)), value)
	for try := range tries {
		changed = strconv.FormatFloat(value*shrink+float64(try)*step, 'f', len(fraction), 64)
		if !old[changed] {
			break
		}
	}
	return changed
}

var word = regexp.MustCompile(`\pL+`)

// otherText turns each word round, with its capitals where they were.
func otherText(text string) string {
	return word.ReplaceAllStringFunc(text, func(letters string) string {
		was, turned := []rune(letters), []rune(strings.ToLower(letters))
		slices.Reverse(turned)
		for i := range min(len(was), len(turned)) {
			if unicode.IsUpper(was[i]) {
				turned[i] = unicode.ToUpper(turned[i])
			}
		}
		return string(turned)
	})
}

// longText is the least number of characters of a long text.
const longText = 80

var namesState = regexp.MustCompile(`(?i)(?:status|state|stage|type|kind|priority|severity)$`)

// categoriesIn returns the fields in which records share a value, or that say so by their name. A page may have a
// column, a tab or a colour for each.
func categoriesIn(tree *datatree.Node) map[string]bool {
	seen, categories := map[[2]string]bool{}, map[string]bool{}
	tree.Walk(func(path datatree.Path, node *datatree.Node) {
		key := [2]string{path.Pattern(), node.Text}
		categories[key[0]], seen[key] = categories[key[0]] || seen[key] || namesState.MatchString(key[0]), true
	})
	return categories
}

func lengthenTexts(tree *datatree.Node) {
	categories := categoriesIn(tree)
	tree.Walk(func(path datatree.Path, node *datatree.Node) {
		if isProse(node) && !categories[path.Pattern()] && !namesID.MatchString(path.Pattern()) {
			node.Text += strings.Repeat(" "+node.Text, 1+longText/(1+utf8.RuneCountInString(node.Text)))
		}
	})
}
