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
	Path string `json:"path"`
	// Archive is the Path of the archive that the file is a member of.
	Archive string  `json:"archive,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Reason says why a file was skipped or failed.
	Reason string `json:"reason,omitempty"`
	// Notices name the parts of a loaded file that were unusable, and what had to be assumed of it.
	Notices []string `json:"notices,omitempty"`
	// Grids names those of SST or of the atlas that the file added to.
	Grids []string `json:"grids,omitempty"`
	Counts
	Bytes    int64  `json:"bytes"`
	Checksum string `json:"checksum"`
	// RemovedSimulated is set on the real file whose arrival removed the simulated fleet.
	RemovedSimulated bool `json:"removedSimulated,omitempty"`
	// Extents has an entry for each float of a loaded file.
	Extents []Extent `json:"-"`
}

// Finished returns how many of the files that were named the results complete: a member completes none.
func Finished(results []FileResult) (count int) {
	for _, result := range results {
		if result.Archive == "" {
			count++
		}
	}
	return count
}
