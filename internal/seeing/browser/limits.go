package browser

import "time"

// MaxPageSize is the most bytes of HTML that are rendered.
const MaxPageSize = 16 << 20

// The other limits. docs/rendering.md states them for users.
const (
	maxElements      = 200_000 // beyond this the page is not measured at all
	maxAxeElements   = 30_000  // beyond this axe would take minutes
	maxAxeAlike      = 100     // on such a page, axe gets this many items of one build from each list
	largePage        = 5_000   // elements; its renderer is not used again
	maxAxeKept       = 50      // elements kept for each axe rule
	maxShotSide      = 16_000  // pixels
	maxShotWidth     = 4_000
	maxMessages      = 200 // of each level; fixed.js knows this figure too
	maxMessageLength = 2_000
	maxHostMessage   = 256 << 10
	maxStack         = 20 // calls
	maxRequests      = 500
	maxClicks        = 80
	maxDialogs       = 500
	maxRendererBytes = 2 << 30

	// timeAhead is how much of the page's own time passes before it is measured.
	timeAhead = 3 * time.Second
	// The search for a lacking value lets timeToWait more pass after the last that it found, and timeToWaitInAll at most.
	timeToWait, timeToWaitInAll = 30 * time.Second, 2 * time.Minute
	// maxRevealStops bounds the scrolling before a page is measured, and maxStops that in search of a value.
	maxRevealStops, maxStops = 150, 2_000
	// maxSearchNodes bounds the snapshots that one search takes, by their sizes together.
	maxSearchNodes = 1_000_000
	// stepTimeout bounds the steps that are our own work, however large the page.
	stepTimeout = 90 * time.Second
	// After this many pages a core, one more worker than cores starts. In a shorter run, its start would cost more than it saves.
	pagesBeforeSpare = 6
	// pagesPerTab bounds what a renderer can pile up.
	pagesPerTab = 250
	// pagesPerSweep is how often a renderer is made to free its old documents, which it would put off.
	pagesPerSweep = 50
)
