package ingest

// Outcome is what became of a file.
type Outcome string

// The outcomes of a file.
const (
	Loaded  Outcome = "LOADED"
	Skipped Outcome = "SKIPPED" // a sound file of a kind that is not used
	Failed  Outcome = "FAILED"  // unreadable, damaged or foreign
)

// Counts sorts the copies of profiles that were read.
type Counts struct {
	// New were not in the store.
	New int `json:"new"`
	// Updated replaced a worse copy, or joined a copy of the other kind.
	Updated int `json:"updated"`
	// Unchanged were in the store already, or lost to a better copy.
	Unchanged int `json:"unchanged"`
}

// Profiles returns the number of copies that were read.
func (c Counts) Profiles() int { return c.New + c.Updated + c.Unchanged }

// Add adds other to the counts.
func (c *Counts) Add(other Counts) {
	c.New, c.Updated, c.Unchanged = c.New+other.New, c.Updated+other.Updated, c.Unchanged+other.Unchanged
}

// FileResult is what became of one file. It is reported only once it is committed.
type FileResult struct {
	Path    string  `json:"path"`
	Outcome Outcome `json:"outcome"`
	// Reason says why a file was skipped or failed.
	Reason string `json:"reason,omitempty"`
	// Notices name the parts of a loaded file that were unusable.
	Notices []string `json:"notices,omitempty"`
	Counts
	Bytes    int64  `json:"bytes"`
	Checksum string `json:"checksum"`
	// RemovedSimulated is set on the real file whose arrival removed the simulated fleet.
	RemovedSimulated bool `json:"removedSimulated,omitempty"`
}
