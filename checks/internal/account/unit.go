package account

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// unitTable has a line for each unit: what it measures, its size and zero in the first of its kind,
// and its names.
//
//go:embed units.txt
var unitTable string

type unit struct {
	measures   string
	size, zero float64
	names      []string
}

var unitsByName, unitsByMeasure = func() (byName, byMeasure map[string][]*unit) {
	byName, byMeasure = map[string][]*unit{}, map[string][]*unit{}
	for line := range strings.Lines(unitTable) {
		head, names, _ := strings.Cut(line, ":")
		figures := append(strings.Fields(head), "0")
		u := &unit{measures: figures[0], names: strings.Fields(names)}
		u.size, _ = strconv.ParseFloat(figures[1], 64)
		u.zero, _ = strconv.ParseFloat(figures[2], 64)
		byMeasure[u.measures] = append(byMeasure[u.measures], u)
		for _, name := range u.names {
			byName[name] = append(byName[name], u)
		}
	}
	return byName, byMeasure
}()

// maxUnitTokens is the length of "km/h".
const maxUnitTokens = 3

// unitAt returns what the longest name of a unit at a token can mean, and where it ends.
func unitAt(tokens lex.Tokens, at int) (units []*unit, end int) {
	name, end := "", at
	if tokens.At(at).Text == "-" && tokens.At(at+1).Gap == lex.Glued { // "a 14-mile trip"
		at++
	}
	for i := at; i < at+maxUnitTokens && tokens.At(i).Gap < lex.NewCell; i++ {
		name += tokens[i].Text
		if found := unitsByName[name]; found != nil {
			units, end = found, i+1
		}
	}
	return units, end
}

// quantity is an amount in the first unit of its kind, known to within a step.
type quantity struct {
	measures     string
	amount, step float64
}

func (u *unit) of(amount, step float64) quantity {
	return quantity{u.measures, amount*u.size + u.zero, step * u.size}
}

// units returns those that the last word of a field's key can name, as in distance_m.
func (f *field) units() []*unit {
	if len(f.words) == 0 {
		return nil
	}
	return unitsByName[f.words[len(f.words)-1]]
}
