package fidelity

import "slices"

// optionsFor lists the occurrences that stand with a value's record.
func (l *layout) optionsFor(v *value) (options []option) {
	for n, in := range l.shown[v.record] {
		for _, k := range l.likelyLinks(in, v) {
			if len(options) >= maxOptions {
				break
			}
			o := option{at: k.at, rank: inOtherInstance, shared: k.shared && k.way != eitherSide}
			switch {
			case !l.counts(in, k):
				continue
			case k.at.within != nil || v.field.echoes:
				o.rank, o.shared = lastResort, true
			case n == 0 && l.inItsPlace(in, v, k):
				o.rank = inSlot
			case l.coincidence(in, v, k):
				continue
			case k.at.loose:
				o.rank = lastResort
			case n == 0:
				o.rank = inHome
			}
			options = append(options, o)
		}
	}
	if at := l.ditto(v); at != nil {
		options = append(options, option{at, inOtherInstance, true})
	}
	// A name inside another record's region is no mark, but one in its own region is as good as its mark.
	if home := l.home(v.record); v.field == l.key && home != nil && home.region >= 0 && len(options) > 0 {
		for _, o := range upTo(l.found[v.term.id], maxOptions) {
			if o != home.mark && o.within == nil && l.tokensOf(home.region).holds(o.from) {
				options = append(options, option{at: o, rank: inHome})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return a.rank - b.rank })
	return options
}

// inItsPlace reports whether a link is in its field's slot or, for an item of a list, where its turn is.
func (l *layout) inItsPlace(in *instance, v *value, k link) bool {
	if v.field.many {
		return k.at == l.pins.of[v]
	}
	h := l.habitOf(in, v.field)
	return h.settled && l.slotOf(in, k) == h.slot
}

// likelyLinks returns an instance's links to a value. Of very many, in a long list, it returns the
// one that the value is pinned to, or else those around its own turn.
func (l *layout) likelyLinks(in *instance, v *value) []link {
	const before = maxOptions / 2
	links := l.linksOf(in, v)
	if pin := l.pins.of[v]; pin != nil && v.field.many {
		if i, found := slices.BinarySearchFunc(links, pin.from, func(k link, from int) int { return k.at.from - from }); found {
			return links[i : i+1]
		}
	}
	return links[max(min(v.repeat-before, len(links)-maxOptions), 0):]
}

// coincidence reports whether a small number only happens to equal a value: it stands where the
// other records have some other number, such as a rank, while the record's other values keep their places.
func (l *layout) coincidence(in *instance, v *value, k link) bool {
	h := l.habitOf(in, v.field)
	if v.term.telling() || !h.strict() || k.shared {
		return false
	}
	s := l.slotOf(in, k)
	// A record without some field moves the next one up into its place.
	vacated := slices.ContainsFunc(l.collection.fields, func(f *field) bool { return f != v.field && l.habitOf(in, f).votes[s] >= leastPattern })
	if most(h.votes[s], h.expected) || vacated || l.displaced(in, v) {
		return false
	}
	const asked = 4 // of the other instances
	filled, others := 0, 0
	for _, other := range l.instances {
		if other != in && other.family == in.family && others < asked {
			_, _, ok := l.contentAt(l.cellOf[other.mark.from], s, numberKind)
			filled, others = filled+count(ok), others+1
		}
	}
	return others >= leastPattern && filled == others
}

// displaced reports whether an instance shows any value but one away from its field's slot.
func (l *layout) displaced(in *instance, except *value) bool {
	return slices.ContainsFunc(in.astray, func(v *value) bool { return v != except })
}

func (l *layout) findAstray() {
	for _, in := range l.instances {
		if in.record == nil {
			continue
		}
		for _, v := range in.record.values {
			if l.habitOf(in, v.field).settled && len(l.linksOf(in, v)) > 0 && !l.inOwnSlot(in, v) {
				in.astray = append(in.astray, v)
			}
		}
	}
}

func (l *layout) inOwnSlot(in *instance, v *value) bool {
	return l.linkAt(in, v, l.habitOf(in, v.field).slot) != nil
}

func (l *layout) linkAt(in *instance, v *value, s slot) *occurrence {
	for _, k := range l.linksOf(in, v) {
		if l.slotOf(in, k) == s {
			return k.at
		}
	}
	return nil
}

// optionsAnywhere lists the occurrences for a value that belongs to no collection.
func (j *verdicts) optionsAnywhere(v *value) (options []option) {
	for _, o := range j.untaken(v.term) {
		holder := j.claims[o.core]
		switch {
		case len(options) >= maxOptions:
			return options
		case !o.usable(v.field), o.choice && !v.field.many:
		case o.within != nil || holder != nil && j.refersTo(v, holder):
			options = append(options, option{o, lastResort, true})
		case !o.loose: // the selected option is one of the choices too
			options = append(options, option{o, unplaced, v.field.many && v.term.kind == textKind})
		default:
			options = append(options, option{at: o, rank: lastResort})
		}
	}
	return options
}

// openOptions lists the occurrences that stand with no other record than a value's own.
func (j *verdicts) openOptions(l *layout, v *value) (options []option) {
	home, all := l.home(v.record), j.found[v.term.id]
	if home != nil && len(all) > 0 && l.shownByStructure(home, v) {
		return []option{{all[0], open, true}}
	}
	if home != nil && l.expectsInline(home, v) {
		return nil
	}
	// Text that no record shows within itself can serve several, as a row of a comparison does.
	common := home != nil && v.term.kind != numberKind && v.field != l.key
	if !common {
		all = j.untaken(v.term)
	}
	for _, o := range all {
		holder := j.claims[o.core]
		switch {
		case len(options) >= maxOptions:
			return options
		case !o.usable(v.field):
		case home != nil && (home.passedOver(o, v.field) || l.taken(v, o)):
		case holder != nil && holder.field == v.field && j.chosen[holder].rank <= inOtherInstance:
		case o.within != nil:
			options = append(options, option{o, lastResort, true})
		case !o.loose:
			options = append(options, option{o, open, common})
		default:
			options = append(options, option{at: o, rank: lastResort})
		}
	}
	return options
}

// untaken returns a term's occurrences without the first ones that are taken, where there are many.
func (j *verdicts) untaken(t *term) []*occurrence {
	all := j.found[t.id]
	for j.passed[t] < len(all)-maxOptions && j.claims[all[j.passed[t]].core] != nil {
		j.passed[t]++
	}
	return all[j.passed[t]:]
}

// passedOver reports whether an occurrence is an option that was not selected for an instance.
func (in *instance) passedOver(o *occurrence, f *field) bool {
	return o.choice && !in.mark.choice && !f.many
}

// refersTo reports whether a lone value may be read from another's place: when it names a record,
// as a "selected plan" does.
func (j *verdicts) refersTo(v, holder *value) bool {
	l := j.layouts[holder.record.collection]
	return l != nil && holder.field == l.key && v.term.kind != numberKind
}

// expectsInline reports whether a value must be within its record's instance, since the other
// records' are. With only one other to go by, that is asked only of a value that could be chance.
func (l *layout) expectsInline(home *instance, v *value) bool {
	h := l.habitOf(home, v.field)
	if v.field == l.key || l.otherValue(home, v) != nil {
		return true
	}
	return h.usual() && (h.inline >= leastPattern || !v.term.telling())
}

// otherValue returns a heading or the like that gives an instance another record's value for a field.
func (l *layout) otherValue(in *instance, v *value) *occurrence {
	if v.field.many || !in.firm {
		return nil
	}
	for _, k := range in.linksIn(v.field) {
		if l.setsApart(in, k) && !slices.ContainsFunc(in.record.values, func(own *value) bool { return own.term == k.at.term }) {
			return k.at
		}
	}
	return nil
}

// setsApart reports whether a link from outside an instance tells it from some of the other records.
func (l *layout) setsApart(in *instance, k link) bool {
	outside := k.way != inRegion && k.way != eitherSide
	distinct := k.at.term.telling() && k.at.within == nil
	return outside && distinct && len(l.owners[k.placed]) < len(l.collection.records) && l.counts(in, k)
}

// taken reports whether an occurrence firmly stands with records other than the value's.
func (l *layout) taken(v *value, o *occurrence) bool {
	owners := l.owners[placed{v.field, o}]
	return len(owners) > 0 && !slices.ContainsFunc(owners, func(in *instance) bool { return !l.holdsFirmly(in, v.field) || in.record == v.record })
}

// holdsFirmly reports whether what an instance has for a field is taken to be its own. One that is
// set unlike any other may reach over text that is not its record's, so it must show most of its
// record and have nothing better for this field.
func (l *layout) holdsFirmly(in *instance, f *field) bool {
	if in.firm || in.record == nil || len(l.shown) < leastPattern {
		return in.firm
	}
	shown, lacks := 0, false
	for _, v := range in.record.values {
		has := len(l.linksOf(in, v)) > 0
		shown, lacks = shown+count(has), lacks || v.field == f && !has
	}
	return lacks && !f.many && most(shown, len(in.record.values))
}
