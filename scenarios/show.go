package scenarios

// Show says how much of its data a page must show.
type Show string

const (
	// ShowAll, the default, demands every value.
	ShowAll Show = "all"
	// ShowAuto lets a page leave out whole fields and whole records. What it shows must be right.
	ShowAuto Show = "auto"
)

// Expectation says which records of a list answer the request, and in what order.
type Expectation struct {
	// Records is the path of the list. It is empty, or ".", for data that is itself the list.
	Records string `json:"records,omitempty"`
	// Where is a jq test on one record.
	Where string `json:"where,omitempty"`
	// Sort is a field of the record, maybe dotted. With "-" first, the greatest comes first.
	Sort string `json:"sort,omitempty"`
	// Limit is the number of records to show. Zero means all that pass the test.
	Limit int `json:"limit,omitempty"`
}
