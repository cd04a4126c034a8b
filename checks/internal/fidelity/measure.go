package fidelity

const (
	// leastPattern is the fewest records that can show how a page sets them.
	leastPattern = 2
	// surePattern is the fewest whose agreement is taken to be no chance, when nothing else speaks for it.
	surePattern = 3
	// fewFaults is how many records may break a pattern that still holds for all: as many as one exchange touches.
	fewFaults = 2
)

// Shares of a whole, in percent.
const (
	mostShare          = 50
	clearShare         = 66
	threeQuartersShare = 75
	nearlyAllShare     = 80
	wholeShare         = 100
)

// most reports whether a part is at least half of a whole.
func most(part, whole int) bool { return wholeShare*part >= mostShare*whole }

// clearMajority reports whether a part is at least two thirds of a whole.
func clearMajority(part, whole int) bool { return wholeShare*part >= clearShare*whole }

func threeQuarters(part, whole int) bool { return wholeShare*part >= threeQuartersShare*whole }

// nearlyAll reports whether a part is at least four fifths of a whole.
func nearlyAll(part, whole int) bool { return wholeShare*part >= nearlyAllShare*whole }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// upTo returns the first items of a list.
func upTo[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }
