package scenarios

import "cmp"

// Show says how much of its data a page must show.
type Show string

const (
	// ShowAll demands every value. It is the default.
	ShowAll Show = "all"
	// ShowAuto lets a page leave out whole fields and whole records. What it shows must be right.
	ShowAuto Show = "auto"
)

func (p *problems) show(key string, show Show) {
	if show != "" {
		p.oneOf(key, string(show), []string{string(ShowAll), string(ShowAuto)})
	}
}

// unlessDefault returns the empty mode in place of one that says what would hold anyway.
func (s Show) unlessDefault(inherited Show) Show {
	if s == cmp.Or(inherited, ShowAll) {
		return ""
	}
	return s
}
