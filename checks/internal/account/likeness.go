package account

import "strings"

// profile is the kinds of element that hold the text of a row, by their tags from the row down.
type profile map[string]bool

func (p *Page) profileOf(r *row) profile {
	own := profile{}
	for _, cell := range first(r.spans, maxProfileCells) {
		path := ""
		for b := p.CellOf[cell.From]; b > r.roots[len(r.roots)-1] || b > r.roots[0] && p.Blocks[b].Parent != r.group.block; b = p.Blocks[b].Parent {
			path = p.Blocks[b].Tag + "/" + path
		}
		for token := cell.From; token < min(cell.To, cell.From+maxCellScan); token++ {
			if tag, _, _ := strings.Cut(p.Runs[token].Look, "."); p.speaks(token) {
				own[path+tag] = true
			}
		}
	}
	return own
}

// like reports whether two profiles share half of what they have.
func (p profile) like(other profile) bool {
	shared := 0
	for kind := range p {
		shared += oneIf(other[kind])
	}
	return most(shared, len(p)+len(other)-shared)
}

// usualProfile returns what most rows of a group have.
func usualProfile(profiles []profile) profile {
	counts, usual := map[string]int{}, profile{}
	for _, own := range profiles {
		for kind := range own {
			counts[kind]++
			if most(counts[kind], len(profiles)) {
				usual[kind] = true
			}
		}
	}
	return usual
}

// alike sorts groups into those whose rows are built alike, and leaves out of each the rows that are not.
// Two lists on one page may show the same records in different ways, and a featured card is no row.
func (p *Page) alike(groups []*group) (sorted [][]*group) {
	var usuals []profile
	for _, g := range groups {
		profiles := make([]profile, len(g.rows))
		for i, r := range g.rows {
			profiles[i] = p.profileOf(r)
		}
		usual, kept := usualProfile(profiles), g.rows[:0:0]
		for i, r := range g.rows {
			if profiles[i].like(usual) && (len(g.rows) > minRepeats || profiles[0].like(profiles[len(profiles)-1])) {
				kept = append(kept, r)
			}
		}
		g.rows = kept
		n := 0
		for n < len(usuals) && !usuals[n].like(usual) && n < maxProfiles {
			n++
		}
		if n == len(usuals) {
			usuals, sorted = append(usuals, usual), append(sorted, nil)
		}
		if len(kept) > 0 {
			sorted[n] = append(sorted[n], g)
		}
	}
	return sorted
}
