package claims

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/checks/internal/derive"
)

const (
	// groupDigits is the number of digits between two thousands separators.
	groupDigits = 3
	// The significant digits of a number that has no figure to be written like.
	shortDigits, longDigits = 4, 6
)

// like writes a result of a match as a figure is written.
func (j *judge) like(c *claim, m *derive.Match, i int) string {
	amount, n := m.Form.Show(m.Values[i]), c.Numbers[0]
	if n.Measures != "" { // several units
		return inUnits(amount, n.Measures)
	}
	if m.Form.Measured && shownAs(c, m.Form) != 0 {
		amount *= n.Amount / shownAs(c, m.Form)
	}
	sign := ""
	if amount < 0 && (m.Directed() || !n.Positive) {
		sign = "−"
	} else if c.target.Sign != 0 && m.Directed() {
		sign = "+"
	}
	return j.withSign(c, sign, amount)
}

// inStyleOf writes an amount as a figure is written.
func (j *judge) inStyleOf(c *claim, amount float64) string {
	return j.withSign(c, strings.Repeat("−", oneIf(amount < 0)), amount)
}

func (j *judge) withSign(c *claim, sign string, amount float64) string {
	text := j.Quote(j.written(c))
	from, to := strings.IndexFunc(text, unicode.IsDigit), strings.LastIndexFunc(text, unicode.IsDigit)
	if from < 0 || text[to] > unicode.MaxASCII {
		return strconv.FormatFloat(amount, 'g', longDigits, 64)
	}
	return sign + strings.Trim(text[:from], "+-−–") + withMarksOf(text[from:to+1], math.Abs(amount)/c.Numbers[0].Step) + text[to+1:]
}

// withMarksOf writes a number of steps with the point and the groups of another number.
func withMarksOf(model string, steps float64) string {
	digits, fraction := strconv.FormatFloat(math.Round(steps), 'f', 0, 64), ""
	marks := []rune(strings.Join(strings.FieldsFunc(model, unicode.IsDigit), ""))
	last := strings.LastIndexAny(model, ".,")
	mixedMarks := len(marks) > 1 && marks[0] != marks[len(marks)-1]
	if last >= 0 && (len(model)-last-1 != groupDigits || model[0] == '0' || mixedMarks) {
		decimals := len(model) - last - 1
		digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
		digits, fraction, marks = digits[:len(digits)-decimals], model[last:last+1]+digits[len(digits)-decimals:], marks[:len(marks)-1]
	}
	for at := len(digits) - groupDigits; at > 0 && len(marks) > 0; at -= groupDigits {
		digits = digits[:at] + string(marks[0]) + digits[at:]
	}
	return digits + fraction
}

func inUnits(amount float64, measures string) string {
	if measures != "time" {
		return strconv.FormatFloat(amount, 'g', shortDigits, 64)
	}
	seconds, parts := int(math.Round(math.Abs(amount))), []string{}
	for _, unit := range []struct {
		name string
		size int
	}{{"h", 3600}, {"min", 60}, {"s", 1}} {
		if seconds >= unit.size {
			parts, seconds = append(parts, fmt.Sprint(seconds/unit.size, " ", unit.name)), seconds%unit.size
		}
	}
	return cmp.Or(strings.Join(parts, " "), "0 s")
}

// about writes a number that was read off a chart, with no more digits than that bears.
func about(value, within float64) string {
	step := math.Pow10(int(math.Floor(math.Log10(within))))
	return grouped(math.Round(value/step)*step, max(-int(math.Log10(step)-noise), 0))
}

// exactly writes a result with the digits that matter.
func exactly(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', max(shortDigits, len(strconv.Itoa(int(value)))), 64), 64)
	return grouped(rounded, -1)
}

func grouped(value float64, decimals int) string {
	whole, fraction, hasPoint := strings.Cut(strconv.FormatFloat(math.Abs(value), 'f', decimals, 64), ".")
	for at := len(whole) - groupDigits; at > 0; at -= groupDigits {
		whole = whole[:at] + "," + whole[at:]
	}
	if hasPoint {
		whole += "." + fraction
	}
	if value < 0 {
		return "−" + whole
	}
	return whole
}
