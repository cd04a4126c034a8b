package derive

// Limits that keep the work linear in the size of the data. What lies beyond one is not tried.
const (
	maxKinds        = 12     // groups of a field that are tried as filters though the page names none
	maxPairedKinds  = 6      // the same, for two groups together
	maxGroupedBy    = 8      // dimensions of a table by which a measure is summed up
	maxNamedGroups  = 400    // groups of a field that can be named by a part of their text
	maxTimelines    = 6      // moments of a record that place it in the calendar
	maxCombined     = 12     // measures of a table that are combined within a record
	maxMeasures     = 48     // plain measures of a table that one search tries
	maxOperands     = 40     // known numbers that one search works with
	maxLoneValues   = 400    // of one object that a figure may be
	maxFilters      = 240    // filters of a table
	maxTables       = 12     // tables that one search tries
	maxInherited    = 64     // fields that a table takes from another
	maxMelted       = 20_000 // values of a table whose keys are also read as a dimension
	maxMeltedDepth  = 2      // steps from the end of a path at which they are
	maxCodeLength   = 16     // bytes of a text without spaces whose numbers count
	maxKindLength   = 48     // bytes of a text that names a kind
	maxNameWords    = 5      // words of one by which a label may name it
	maxNames        = 6      // names around a figure that are combined
	maxNamesAtOnce  = 3      // names that one scope has
	maxCheapFilters = 3      // filters that are combined with any other
	maxSample       = 9      // figures of a column on which formulas are tried
	maxRivals       = 24     // likeliest formulas that are kept, whatever they come to

	maxWeighed      = 400 // measures of a table that are weighed against the cues
	maxRelated      = 24  // measures that a term is set against
	maxBounded      = 24  // measures that a range of numbers may be about
	maxRanked       = 12  // measures by which records may lead a table
	maxCompared     = 12  // measures that filters compare
	maxWeights      = 12  // measures that may weight a mean
	maxSummedUp     = 12  // measures that are summed up for a linked table
	maxLearnt       = 12  // combined measures of a table that a page teaches
	maxThresholds   = 12  // lone values that filters compare with
	maxOptional     = 64  // fields whose presence is a filter
	maxCounted      = 48  // dimensions whose different values are counted
	maxInspected    = 400 // values of a field that are read to learn what it holds
	maxNeighbours   = 400 // words that are kept beside one number in the texts
	maxMeltedKeys   = 400 // keys of one object that are read as a dimension
	maxAmountLength = 8   // bytes of a number beyond which it may be a code

	// maxDepth is the most bits by which a formula may be less likely than the likeliest.
	maxDepth = 22.0
	// maxTries bounds the formulas that are tried on one question, and maxPageTries those on one page.
	maxTries     = 150_000
	maxPageTries = 4_000_000
	// maxBudgetedTargets is how many figures of a column each add maxTries.
	maxBudgetedTargets = 3
	// recordsPerTry is how many records can be summed up in the time that a formula is tried.
	recordsPerTry = 12
)
