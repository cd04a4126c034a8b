package browser

import "time"

// MaxPageSize is the most bytes of HTML that are rendered.
const MaxPageSize = 16 << 20

// The other limits. docs/rendering.md states them for users.
const (
	maxElements      = 200_000 // beyond this the page is not measured at all
	maxAxeElements   = 30_000  // beyond this axe would take minutes
	maxAxeKept       = 50      // elements kept for each axe rule
	maxShotSide      = 16_000  // pixels
	maxShotWidth     = 4_000
	maxMessages      = 200 // of each level; clock.js knows this figure too
	maxMessageLength = 2_000
	maxRequests      = 500
	maxClicks        = 80
	maxRendererBytes = 2 << 30

	// timeAhead is how much of the page's own time passes before it is measured.
	timeAhead = 3 * time.Second
	// stepTimeout bounds the steps that are our own work, however large the page.
	stepTimeout = 90 * time.Second
	// pagesPerTab bounds what a renderer can pile up.
	pagesPerTab = 250
	// pagesPerSweep is how often a renderer is made to free its old documents, which it would put off.
	pagesPerSweep = 50
)
