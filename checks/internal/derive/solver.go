package derive

// Solver answers the questions of one page, and learns from each which measures and filters the page uses.
// It is not safe for concurrent use.
type Solver struct {
	*Data
	// shown says how the page shows a field, and inCents that it takes some for cents.
	shown   map[string]showing
	inCents bool

	usedTables     map[*table]bool
	usedMeasures   map[*measure]bool
	usedFilters    map[*filter]bool
	learntMeasures map[*table][]*measure
	calledBy       map[*measure][]string

	// tries counts the formulas that were tried, and visited the records that were gone through.
	tries, visited int
	memo
}

type showing struct {
	dress  Dress
	factor float64
}

// memo holds what is worked out once for a page.
type memo struct {
	shared, unions map[[2]*Set]*Set
	opposites      map[*Set]*Set
	twins          map[*Dimension]*Dimension
	timed          map[*Set][]int32
	doubled        map[[2]*filter]*filter
	stretches      map[Stretch][]Part
	boundings      map[bounding]*Dimension
	combined       map[combination]*measure
	summaries      map[summaryKey]*summary
	lastKey        summaryKey
	scratch        summary
	last           *summary
	groups         [][2]float64
	traits         map[*measure]trait
	meanings       map[string][]string
	known          map[string]bool
}

// NewSolver starts the work on a page.
func (d *Data) NewSolver() *Solver {
	return &Solver{Data: d, shown: map[string]showing{}, usedTables: map[*table]bool{}, usedMeasures: map[*measure]bool{},
		usedFilters: map[*filter]bool{}, learntMeasures: map[*table][]*measure{}, calledBy: map[*measure][]string{},
		memo: memo{shared: map[[2]*Set]*Set{}, unions: map[[2]*Set]*Set{}, opposites: map[*Set]*Set{}, twins: map[*Dimension]*Dimension{}, timed: map[*Set][]int32{},
			doubled: map[[2]*filter]*filter{}, stretches: map[Stretch][]Part{}, boundings: map[bounding]*Dimension{}, combined: map[combination]*measure{},
			summaries: map[summaryKey]*summary{}, traits: map[*measure]trait{}, meanings: map[string][]string{}, known: map[string]bool{}}}
}

// Shows tells the solver that the page shows a field in some dress, multiplied by a factor.
func (s *Solver) Shows(field string, dress Dress, factor float64) {
	if _, known := s.shown[field]; known || factor == 0 {
		return
	}
	s.shown[field], s.inCents = showing{dress, factor}, s.inCents || dress == Money && factor == centFactor
	clear(s.traits)
	for _, t := range s.tables {
		for _, m := range t.measures {
			if m.name == field {
				s.usedMeasures[m], s.usedTables[t] = true, s.usedTables[t] || s.byMeasure[field] == m
			}
		}
	}
}

// Learn makes what a match uses cheaper for later questions. Words are those by which the page calls it.
func (s *Solver) Learn(m *Match, words []string) {
	f := &m.formula
	for _, x := range []*side{&f.left, &f.right} {
		if x.measure == nil {
			continue
		}
		s.usedTables[x.scope.table] = true
		s.learnMeasure(x.scope.table, x.measure, words)
		if x.filter != nil {
			s.usedFilters[x.filter], s.usedFilters[x.filter.parts[0]], s.usedFilters[x.filter.parts[1]] = true, true, true
		}
	}
	left, right := f.left.measure, f.right.measure
	isField := f.op == alone && left != nil && left.field != nil
	if isField && !f.left.aggregate.ratio && !m.Form.Measured {
		s.Shows(left.name, m.search.Dress, m.Form.Factor)
	}
	combinable := func(x *measure) bool { return x != nil && x != ones }
	if f.op != alone && left != right && combinable(left) && combinable(right) {
		s.learnMeasure(f.left.scope.table, s.combine(left, f.op, right), words)
	}
}

func (s *Solver) learnMeasure(t *table, m *measure, words []string) {
	if m.left != nil && !s.usedMeasures[m] && len(s.learntMeasures[t]) < maxLearnt {
		s.learntMeasures[t], s.calledBy[m] = append(s.learntMeasures[t], m), words
		s.learnMeasure(t, m.left, nil)
		s.learnMeasure(t, m.right, nil)
	}
	s.usedMeasures[m] = true
}

// Listed returns some records of a list as a part, for each table that is about them.
func (s *Solver) Listed(pattern string, records []int, name string) (parts []Part) {
	var byTable [][]Part
	for _, record := range records {
		for i, p := range s.Record(pattern, record) {
			if i == len(byTable) {
				byTable = append(byTable, nil)
			}
			byTable[i] = append(byTable[i], p)
		}
	}
	for _, list := range byTable {
		parts = append(parts, Join(list, name))
	}
	return parts
}

// Others returns the records of a part's table that it does not have.
func (s *Solver) Others(p Part, name string) Part {
	return Part{Dimension: p.Dimension, Set: s.others(p), Name: name, Cost: p.Cost}
}

// Both returns the records that two parts share, if they are of one table.
func (s *Solver) Both(p, q Part) (Part, bool) {
	if p.Dimension.table != q.Dimension.table {
		return p, false
	}
	return Part{Dimension: p.Dimension, Set: s.both(p.Set, q.Set), Name: p.Name + ", " + q.Name, Cost: p.Cost + q.Cost}, true
}
