package account

// Limits that keep the work linear in the size of the page and of the data. What lies beyond one is not looked at.

// Values and fields.
const (
	maxHits           = 16   // values or places that one span or word is tried as; more tell nothing apart
	maxMoments        = 64   // moments of one scope that a figure is tried as
	maxNested         = 400  // values that a record brings along from the lists within it
	maxIndexedWords   = 60   // words of one text by which a part of it is found
	maxRecordValues   = 64   // values of one record that are tried one by one
	maxValuesTried    = 256  // values of a field, a scope or an object that one check goes through
	maxLoneValues     = 400  // lone values that are looked for on the whole page
	maxCreditedTried  = 5000 // credited mentions that a figure is compared with
	maxFields         = 256  // fields of a collection, or columns of a series, that one check goes through
	maxSortingFields  = 4    // fields that are tried for sorting records by their sign or by a pick
	maxMomentLength   = 40   // bytes of a text that is tried as a moment
	maxFigureLength   = 40   // bytes of a text that is taken for a figure
	maxCopyStarts     = 3    // first words of a text by which a changed copy is found
	maxFiguresTried   = 64   // figures whose source is looked for, to tell whether a page answers at all
	maxPresented      = 16   // shown values after which their count may stop
	maxSuspects       = 256  // dissents, loans or lone figures that are weighed
	maxPartners       = 16   // dissents that are tried as the other half of an exchange
	maxVignettes      = 256  // vignettes of a page
	maxVignettesTried = 16   // vignettes in which replaced texts are looked for
	maxTold           = 256  // mentions that one row or vignette is credited with
)

// The search for a row's record.
const (
	maxHolders      = 256 // values that a term may have, and still lead to their records
	maxRareHolders  = 64  // the same, in a row whose rare values say enough
	maxCandidates   = 6   // records of one collection that a row is tried as
	maxTiedLeads    = 32  // the same, where they all tie
	maxCollections  = 3   // collections that a group is tried as
	maxBarrenGroups = 64  // groups that are tried in vain, if there are more than manyGroups
	manyGroups      = 128
)

// Rows and columns.
const (
	smallRowSample    = 16  // rows that a row is compared with, where that is costly
	largeRowSample    = 256 // rows from which the habits of a series are learnt
	maxPlaces         = 4   // places of a row at which one field is looked for
	maxColumns        = 64  // columns that are compared with each other, or with rival records
	maxColumnsTried   = 16  // columns at which a single row is examined
	maxSayings        = 16  // places of a series that are read as wordings
	maxProfiles       = 64  // ways to build a row that are told apart
	maxProfileCells   = 64  // cells of a row that make its profile
	maxCellScan       = 40  // tokens or figures of one cell that are scanned
	maxTextStarts     = 60  // tokens of one cell at which a column's text may start
	maxComparedTokens = 400 // tokens of a block that are compared with its heading
	maxHeadLevels     = 4   // blocks that the search for a heading goes up
	maxHeadCells      = 4   // cells of a heading after which no further block joins it
)

// Figures that are worked out from the data.
const (
	maxTotalled       = 5000 // records that are searched for those like one row's
	maxTotalledFields = 64   // fields that are summed up, or by which records are grouped for that
	maxKinds          = 64   // groups into which one field may sort records
	maxPairedFields   = 16   // fields of one collection whose values are taken in pairs
	maxPairedValues   = 16   // values of one field, or moments of one scope, that are taken in pairs
	maxOperands       = 64   // numbers that are tried in a sum, a difference or the like
	maxScopeNumbers   = 32   // those of them that one scope supplies
	maxNearFigures    = 4    // those that the page supplies, on each side of a figure
)
