package derive

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// Cue is a word or a name near a figure. A formula that accounts for it is the likelier by its Bits.
type Cue struct {
	Words []string
	Bits  float64
	// Parts are the records that it may name.
	Parts []Part
}

// cueMask has a bit for each word of a question's cues.
type cueMask uint64

const maskBits = 64

// choice is one decision in making a formula, or several together.
type choice struct {
	cost float64
	mask cueMask
	// low is the least that it can come to, once the cues that it accounts for are taken off.
	low float64
}

func (c choice) and(other choice) choice {
	return choice{c.cost + other.cost, c.mask | other.mask, c.low + other.low}
}

// label is the cues of a question, ready to be compared with keys.
type label struct {
	*Solver
	cues []Cue
	// Each word of a cue has a bit of its own, and an even share of its worth. Masks has the bits of each cue.
	words []string
	worth []float64
	masks []cueMask
	// exact has the words that some measure's key has, so that they name no other on their topic.
	exact cueMask
	// spelt has the words that are like a key, and akin those on one topic with it.
	spelt, akin        map[string]cueMask
	meanings, workings map[string]cueMask
}

func (s *Solver) newLabel(cues []Cue) *label {
	l := &label{Solver: s, spelt: map[string]cueMask{}, akin: map[string]cueMask{}, meanings: map[string]cueMask{}, workings: map[string]cueMask{}}
	for _, cue := range cues {
		words, mask := cue.Words, cueMask(0)
		if len(words) == 0 || len(words) > maxNameWords {
			words = []string{""}
		}
		if len(l.words)+len(words) > maskBits {
			break
		}
		for _, word := range words {
			for _, meaning := range s.meaningsOf(word) {
				l.meanings[meaning] |= 1 << len(l.words)
				if working, is := strings.CutPrefix(meaning, "working "); is {
					l.workings[working] |= 1 << len(l.words)
				}
			}
			if s.IsKey(word) && !hint.Is(hint.Working, word) {
				l.exact |= 1 << len(l.words)
			}
			mask |= 1 << len(l.words)
			l.words = append(l.words, word)
			l.worth = append(l.worth, cue.Bits/float64(len(words)))
		}
		l.cues, l.masks = append(l.cues, cue), append(l.masks, mask)
	}
	return l
}

// cuesOf returns the share of each cue's words that a mask has.
func (l *label) cuesOf(mask cueMask) (shares []float64) {
	for _, own := range l.masks {
		shares = append(shares, float64(bits.OnesCount64(uint64(mask&own)))/float64(bits.OnesCount64(uint64(own))))
	}
	return shares
}

// unsaid is the choice of something that a label would name if it were meant, at a further cost if none does.
func (l *label) unsaid(c choice, cost float64) choice {
	cost *= max(1-l.gain(c.mask)/saidBits, 0)
	return choice{c.cost + cost, c.mask, c.low + cost}
}

// saidBits is the worth of cues that name something clearly.
const saidBits = 2.0

// meaningsOf returns a word's topics, workings and periods.
func (s *Solver) meaningsOf(word string) []string {
	meanings, known := s.meanings[word]
	if !known {
		for _, kind := range []hint.Kind{hint.Topic, hint.Working, hint.Period} {
			for _, meaning := range hint.Meanings(kind, word) {
				meanings = append(meanings, string(kind)+" "+meaning)
			}
		}
		s.meanings[word] = meanings
	}
	return meanings
}

func (s *Solver) isAbout(words []string, topic string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(s.meaningsOf(word), "topic "+topic) })
}

// working returns the cues that name some ways to work a figure out.
func (l *label) working(kinds ...string) (mask cueMask) {
	for _, kind := range kinds {
		mask |= l.workings[kind]
	}
	return mask
}

func (l *label) gain(mask cueMask) (gain float64) {
	for ; mask != 0; mask &= mask - 1 {
		gain += l.worth[bits.TrailingZeros64(uint64(mask))]
	}
	return gain
}

func (l *label) choose(cost float64, mask cueMask) choice {
	return choice{cost, mask, cost - l.gain(mask)}
}

// Cues may mislead, so beyond fullGain they count only in part.
const fullGain, furtherGain = 9.0, 0.5

// credit is what is taken off a formula that accounts for some cues, as a cost.
func (l *label) credit(mask cueMask) float64 {
	gain := l.gain(mask)
	return -min(gain, fullGain+(gain-fullGain)*furtherGain)
}

func (l *label) compare(key string) (spelt, akin cueMask) {
	spelt, known := l.spelt[key]
	if known {
		return spelt, l.akin[key]
	}
	for i, word := range l.words {
		if sameWord(key, word) {
			spelt |= 1 << i
		} else if len(word) == stemLength && strings.HasPrefix(key, word) {
			akin |= 1 << i
		}
	}
	for _, meaning := range l.meaningsOf(key) {
		akin |= l.meanings[meaning] &^ l.exact
	}
	if spelt != 0 && hint.Is(hint.Particle, key) {
		spelt, akin = 0, 0
	}
	l.spelt[key], l.akin[key] = spelt, akin
	return spelt, akin
}

// What it costs if a key is named only by another word on its topic, and for each of its words that the label lacks.
const (
	akinCost    = 1.5
	lackingCost = 0.7
	maxLacking  = 3 // words that count
)

// named is the choice of something that has some words, and others that may name it too.
func (l *label) named(cost float64, words, others []string) choice {
	var spelt, akin cueMask
	lacking := 0
	l.tries += triesPerOption
	for i, word := range slices.Concat(words, others) {
		s, a := l.compare(word)
		spelt, akin = spelt|s, akin|a
		if s|a == 0 && i < len(words) {
			lacking++
		}
	}
	cost += bitsIf(spelt|akin != 0, lackingCost*float64(min(lacking, maxLacking)))
	if wide := l.choose(cost+akinCost, spelt|akin); wide.low < cost-l.gain(spelt) {
		return wide
	}
	return l.choose(cost, spelt)
}

func sameWord(key, word string) bool {
	if key == "" || word == "" || key[0] != word[0] {
		return false
	}
	return hint.SameStem(key, word) || strings.TrimSuffix(key, "s") == strings.TrimSuffix(word, "s")
}

// IsList reports whether a word says what the records of some list are.
func (s *Solver) IsList(word string) bool {
	return slices.ContainsFunc(s.tables, func(t *table) bool {
		return t.keys == nil && slices.ContainsFunc(t.words, func(key string) bool { return sameWord(key, word) })
	})
}

// IsKey reports whether a word is that of a measure's key, or of a list's.
func (s *Solver) IsKey(word string) bool {
	return s.measureWords[word] || s.measureWords[word+"s"] || s.measureWords[strings.TrimSuffix(word, "s")]
}

// Knows reports whether a word is like one of a key or of a name in the data, or on the same topic.
func (s *Solver) Knows(word string) bool {
	known, found := s.known[word]
	if found {
		return known
	}
	known = slices.ContainsFunc(hint.Meanings(hint.Topic, word), s.speaksOf) ||
		slices.ContainsFunc(s.byStem[stemOf(word)], func(g wordedGroup) bool { return hint.SameStem(g.word, word) })
	for key := range s.keyWords {
		known = known || sameWord(key, word)
	}
	s.known[word] = known
	return known
}

func (c choice) with(l *label, mask cueMask) choice { return l.choose(c.cost, c.mask|mask) }
