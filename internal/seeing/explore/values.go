package explore

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// usualValues are for the fields whose type or words say what they take.
var usualValues = []struct {
	asked *regexp.Regexp
	value string
}{
	{regexp.MustCompile(`(?i)e-?mail|courriel|correo`), "sam@example.com"},
	{regexp.MustCompile(`(?i)passw|pwd`), "Plain-Garden-42"},
	{regexp.MustCompile(`(?i)\btel|phone|mobil`), "2025550143"},
	{regexp.MustCompile(`(?i)\burl\b|website|\blink\b`), "https://example.com/"},
	{regexp.MustCompile(`(?i)\bzip|postal|postcode|\bplz`), "10115"},
	{regexp.MustCompile(`(?i)card ?n|cc-number`), "4242424242424242"},
	{regexp.MustCompile(`(?i)\bcv[vc]|cc-csc`), "123"},
	{regexp.MustCompile(`(?i)expir|cc-exp`), "12/30"},
}

var (
	// example matches a placeholder that gives a value, as "e.g. 12" and "AB-1234" do.
	example     = regexp.MustCompile(`(?i)^(?:(?:e\.?g\.?|ex\.?|example|z\. ?B\.|p\. ?ej\.|par ex\.|例)[\s:,：]*([^,]+)|(\S*\d\S*))$`)
	asksNumber  = regexp.MustCompile(`(?i)numeric|decimal|amount|price|quantity|\bqty|\bage\b|budget|weight|height|number of|how many`)
	plainNumber = regexp.MustCompile(`^-?\d+(?:\.\d+)?$`)
)

// typedValue returns what to type into a field, and whether that is only a guess at what it takes.
func (e *explorer) typedValue(c *control) (value string, guessed bool) {
	value, guessed = e.fittingValue(c)
	if most, err := strconv.Atoi(c.Limits["maxlength"]); err == nil && most > 0 && utf8.RuneCountInString(value) > most {
		value = string([]rune(value)[:most])
	}
	for least, _ := strconv.Atoi(c.Limits["minlength"]); utf8.RuneCountInString(value) < min(least, maxTyped); {
		value += " " + value
	}
	return value, guessed
}

// maxTyped bounds the text that a field can ask for.
const maxTyped = 500

func (e *explorer) fittingValue(c *control) (value string, guessed bool) {
	if len(c.Options) > 0 {
		return c.Options[len(c.Options)/2], false
	}
	if isSearch(c) {
		return e.searchWord(), false
	}
	if c.Type == "number" || plainNumber.MatchString(c.Value) {
		return otherNumber(c), false
	}
	for _, usual := range usualValues {
		if usual.asked.MatchString(c.Type+" "+c.words()) && usual.value != c.Value {
			return usual.value, false
		}
	}
	given := example.FindStringSubmatch(c.Limits["placeholder"])
	switch own := e.valueOfData(c); {
	case given != nil && given[1]+given[2] != c.Value:
		return strings.Trim(given[1]+given[2], `"“”' `), true
	case own != "":
		return own, false
	case asksNumber.MatchString(c.words()):
		return otherNumber(c), false
	case c.Value != "": // it keeps the form that the page expects
		return strings.TrimRight(c.Value, " \n") + "s", true
	case c.Type == "textarea":
		return "Please call me back about this today.", true
	}
	return "Sam Rivers", true
}

// valueOfData returns a value of the field of the data that a control is named after. What names a record is no new value.
func (e *explorer) valueOfData(c *control) string {
	for _, r := range e.records {
		for _, v := range r.values {
			if !v.unique && v.text != c.Value && strings.EqualFold(strings.NewReplacer("_", " ", "-", " ").Replace(v.field), strings.TrimRight(c.Name, " *:")) {
				return v.text
			}
		}
	}
	return ""
}

var longWord = regexp.MustCompile(`\pL{4,}|[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]{2}`)

// searchWord returns a word that finds few of the records on the page, and not the first.
func (e *explorer) searchWord() string {
	page := strings.ToLower(strings.Join(e.first.textIn(""), "\n"))
	var texts []string
	for _, r := range e.records {
		if name := r.nameValue().text; name != "" && r.index > 0 {
			texts = append(texts, name)
		}
	}
	for _, c := range e.first.controls {
		texts = append(texts, c.rowName)
	}
	lines := e.first.textIn("")
	for _, text := range slices.Concat(texts, lines[len(lines)/2:]) {
		for _, word := range longWord.FindAllString(strings.ToLower(text), -1) {
			if strings.Count(page, word) == 1 {
				return word
			}
		}
	}
	return "garden"
}

// otherNumber returns a number within a field's limits that is not its own, and far enough from that to show.
func otherNumber(c *control) string {
	number := func(text string, otherwise float64) float64 {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			return value
		}
		return otherwise
	}
	low, high, unit := number(c.Limits["min"], math.Inf(-1)), number(c.Limits["max"], math.Inf(1)), number(c.Limits["step"], 1)
	if c.Type == "range" {
		low, high = number(c.Limits["min"], 0), number(c.Limits["max"], 100)
	}
	own := number(c.Value, math.NaN())
	wanted := []float64{own*1.5 + unit, own / 2, own + unit, own - unit}
	switch {
	case c.Type == "range" && own > (low+high)/2:
		wanted = []float64{low + (high-low)/4, low}
	case c.Type == "range":
		wanted = []float64{high - (high-low)/4, high}
	case math.IsNaN(own):
		const usual = 12
		wanted = []float64{number(digits.FindString(c.Limits["placeholder"]), 0), usual, (low + high) / 2, low + unit, high}
		wanted = slices.DeleteFunc(wanted, func(value float64) bool { return value == 0 })
	}
	start := number(c.Limits["min"], 0)
	for _, value := range wanted {
		if value = start + math.Floor((value-start)/unit+0.5)*unit; value >= low && value <= high && value != own && !math.IsInf(value, 0) {
			return strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64)
		}
	}
	return cmp.Or(c.Value, "1")
}

// pickedValue returns another value for a range, a colour, a date or a time.
func (e *explorer) pickedValue(c *control) string {
	switch c.Type {
	case "range":
		return otherNumber(c)
	case "color":
		return map[bool]string{false: "#2a6f4e", true: "#7a3b8f"}[c.Value == "#2a6f4e"]
	case "week":
		return strconv.Itoa(e.Today.Year()+1) + "-W10"
	}
	layout := map[string]string{"date": time.DateOnly, "month": "2006-01", "time": "15:04", "datetime-local": "2006-01-02T15:04"}[c.Type]
	// A later field gets a later moment, as the end of a range needs.
	earlier := slices.DeleteFunc(slices.Clone(e.first.controls), func(other *control) bool { return other.Type != c.Type || other.index >= c.index })
	moment, steps := e.Today, 7+2*len(earlier)
	if own, err := time.Parse(layout, c.Value); err == nil {
		moment, steps = own, 1
	}
	switch c.Type {
	case "month":
		moment = moment.AddDate(0, steps, 0)
	case "time":
		moment = moment.Add(time.Duration(steps) * 15 * time.Minute)
	default:
		moment = moment.AddDate(0, 0, steps)
	}
	value := max(moment.Format(layout), c.Limits["min"])
	if last := c.Limits["max"]; last != "" && value > last {
		value = last
	}
	if value == c.Value {
		return cmp.Or(c.Limits["min"], value)
	}
	return value
}
