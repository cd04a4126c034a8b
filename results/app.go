package results

// App says which running app was tested, and how sure it is that it served this checkout.
type App struct {
	Origin string `json:"origin"`
	// AllowOrigins lists the other origins that its pages were allowed to reach.
	AllowOrigins []string `json:"allow_origins,omitempty"`
	Commit       Commit   `json:"commit"`
	// Project is nil unless files were selected.
	Project *Project `json:"project,omitempty"`
	// Log is the evidence file with the output of the start command.
	Log string `json:"log,omitempty"`
	// Blockers say why a pass would prove nothing, such as a stale commit. Failures still stand.
	Blockers []string `json:"blockers,omitempty"`
}

// Alignment says how a served commit stands to the checkout's.
type Alignment string

// The alignments. It is unknown when either commit is.
const (
	CommitConfirmed  Alignment = "confirmed"
	CommitUnknown    Alignment = "unknown"
	CommitMismatched Alignment = "mismatched"
)

// Commit compares the commit that an app says it serves with the checkout's.
type Commit struct {
	Alignment Alignment `json:"alignment"`
	Served    string    `json:"served,omitempty"`
	// Source is where Served was read: "header", "meta" or "flag".
	Source string `json:"source,omitempty"`
	Head   string `json:"head,omitempty"`
}

// Project holds the hashes of the selected files as they were before the run.
type Project struct {
	// Fingerprint is one SHA-256 for all of Files.
	Fingerprint string        `json:"fingerprint"`
	Files       []ProjectFile `json:"files"`
	// Changed lists the files that were edited, added or removed during the run.
	Changed []string `json:"changed,omitempty"`
}

// ProjectFile is a file's path from the config's folder, and the hash of its content.
type ProjectFile struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}
