package claims

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
)

// listedRow is a row of the page that shows a record.
type listedRow struct {
	listedGroup
	record int
}

// listedGroup is the rows of a listing that lie side by side, or all of them if its group is -1.
type listedGroup struct {
	*account.Listing
	group int
}

func (j *judge) findRows() {
	j.rowAt = make([]*listedRow, len(j.Tokens))
	sizes := make([]int, len(j.Tokens))
	for i := range j.Listings {
		for _, r := range j.Listings[i].Rows {
			row, size := &listedRow{listedGroup{&j.Listings[i], r.Group}, r.Record}, 0
			for _, s := range r.Spans {
				size += s.To - s.From
			}
			for _, s := range r.Spans {
				for token := s.From; token < s.To; token++ {
					if j.rowAt[token] == nil || size < sizes[token] {
						j.rowAt[token], sizes[token] = row, size
					}
				}
			}
		}
	}
}

// What it costs to take a figure to be about the records that the page lists: those next to it, any, or all others.
const (
	besideListCost = 1.0
	anyListCost    = 2.5
	unlistedCost   = 3.0
)

// maxListings bounds those that are tried, and besideListTokens is how far from a figure one is still next to it.
const maxListings, besideListTokens = 6, 60

// shownNear returns the sets of records that the page lists.
func (j *judge) shownNear(token int) (parts []derive.Part) {
	add := func(g listedGroup, cost float64) {
		for _, p := range j.listed(g) {
			p.Cost = cost
			parts = append(parts, p)
			if g.group < 0 {
				others := j.solver.Others(p, "those that are not listed")
				others.Cost += unlistedCost
				parts = append(parts, others)
			}
		}
	}
	var near []listedGroup
	for _, step := range []int{-1, 1} {
		for t, n := token, 0; t >= 0 && t < len(j.Tokens) && n < besideListTokens; t, n = t+step, n+1 {
			if row := j.rowAt[t]; row != nil && row != j.rowAt[token] {
				near = append(near, row.listedGroup)
				break
			}
		}
	}
	for _, g := range slices.Compact(near) {
		add(g, besideListCost)
	}
	for i := range first(j.Listings, maxListings) {
		add(listedGroup{&j.Listings[i], -1}, anyListCost)
	}
	return parts
}

func (j *judge) listed(g listedGroup) []derive.Part {
	if _, known := j.shown[g]; !known {
		var records []int
		for _, r := range g.Rows {
			if g.group < 0 || r.Group == g.group {
				records = append(records, r.Record)
			}
		}
		j.shown[g] = j.solver.Listed(g.Pattern, records, "those that are listed")
	}
	return j.shown[g]
}
