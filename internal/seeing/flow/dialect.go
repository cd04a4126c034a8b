package flow

import "github.com/uiproof/uiproof/internal/seeing/browser"

// Dialect says what steps mean where tools differ. The zero value is uiproof's own.
type Dialect struct {
	window browser.Conventions

	// visibleIfLaidOut takes any element with a box for visible, whether or not a person can see it.
	visibleIfLaidOut bool
	// hiddenMatchesCount makes hidden matches count like visible ones, in lists and as rivals.
	hiddenMatchesCount bool
	// severalFailAtOnce fails a target with several matches without a retry, even for "hidden".
	severalFailAtOnce bool
	// compareAllText compares all the text in an element, shown or not.
	compareAllText bool

	// skipSettling begins the steps at DOMContentLoaded, waits for no script, and accepts an absence while
	// requests are open. The page is then captured for the checks after the steps, not before.
	skipSettling bool
	// pressInPlace sends keys to an element without scrolling to it.
	pressInPlace bool

	// axeTags, if there are any, replace the configured ones in an axe step.
	axeTags []string
	// axeOnce fails an axe step without a retry, and undecidedBlocks blocks one that axe cannot decide.
	axeOnce, undecidedBlocks bool

	// leavingFails fails a flow that leaves the allowed origins, in place of blocking it.
	leavingFails bool
	// refusalsBlock blocks a flow for any popup or refused request.
	refusalsBlock bool
}

// Logic2b is the dialect of logic2b's verify command.
var Logic2b = Dialect{
	window: browser.Conventions{MatchCase: true, MatchMarkup: true, MatchHidden: true, SkipFrames: true,
		ClickTransparent: true, FillDirectly: true, DismissDialogs: true},
	visibleIfLaidOut:   true,
	hiddenMatchesCount: true,
	severalFailAtOnce:  true,
	compareAllText:     true,
	skipSettling:       true,
	pressInPlace:       true,
	axeTags:            []string{"wcag2a", "wcag2aa", "wcag21a", "wcag21aa"},
	axeOnce:            true,
	undecidedBlocks:    true,
	leavingFails:       true,
	refusalsBlock:      true,
}
