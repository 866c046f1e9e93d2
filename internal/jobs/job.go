// Package jobs runs long work in the background, and keeps it across restarts.
// A job is its kind and its arguments as JSON. Its worker may be stopped at any point and run again from the start.
package jobs

import (
	"crypto/rand"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"floatchat/internal/fault"
)

// Kind names the worker that does a job.
type Kind string

// The kinds of job.
const (
	Sync     Kind = "SYNC"
	Estimate Kind = "ESTIMATE"
	Remove   Kind = "REMOVE"
	Upload   Kind = "UPLOAD"
	Export   Kind = "EXPORT"
	Rebuild  Kind = "REBUILD"
	Pull     Kind = "PULL"
	Embed    Kind = "EMBED"
	Snapshot Kind = "SNAPSHOT"
	Simulate Kind = "SIMULATE"
)

// State is where a job stands.
type State string

// The states of a job.
const (
	Queued    State = "QUEUED"
	Running   State = "RUNNING"
	Paused    State = "PAUSED" // left by an earlier process, and not yet wanted by this one
	Completed State = "COMPLETED"
	Failed    State = "FAILED"
	Cancelled State = "CANCELLED"
)

// Ended reports whether the state is a job's last.
func (s State) Ended() bool { return s == Completed || s == Failed || s == Cancelled }

// Job is a piece of work as it stood at one moment. Its JSON is also its stored form, so a field is never renamed.
type Job struct {
	ID    string `json:"id"`
	Owner string `json:"owner"`
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	State State  `json:"state"`

	CreatedAt  time.Time `json:"createdAt"`
	StartedAt  time.Time `json:"startedAt,omitzero"`
	FinishedAt time.Time `json:"finishedAt,omitzero"`
	// Crashes counts the processes that died while they ran it.
	Crashes  int      `json:"crashes"`
	Progress Progress `json:"progress"`
	// Cancelling asks the process that runs it to stop.
	Cancelling bool `json:"cancelling,omitempty"`

	Args json.RawMessage `json:"args"`
	// Result is the worker's own. A job that has not completed may have one too, of what it has done.
	Result json.RawMessage `json:"result,omitempty"`
	Error  *fault.Error    `json:"error,omitempty"`
	// Failures are the first of the FailedFiles files that it went on without.
	Failures    []FileNote `json:"failures,omitempty"`
	FailedFiles int        `json:"failedFiles"`
}

// Progress is how far the current stage has come.
type Progress struct {
	Stage string `json:"stage"`
	// Done and Total count Unit, a plural noun. Total is 0 while it is unknown.
	Done  int    `json:"done"`
	Total int    `json:"total"`
	Unit  string `json:"unit"`
	Bytes int64  `json:"bytes"`
}

// FileNote is something to know about one file.
type FileNote struct {
	Source string `json:"source"`
	Reason string `json:"reason"`
}

// maxNotes bounds each of a job's lists of files.
const maxNotes = 100

// Note returns the list with one more note, unless it is full. It never writes into the list, which others may hold.
func Note(notes []FileNote, source, reason string) []FileNote {
	if len(notes) == maxNotes {
		return notes
	}
	return append(slices.Clip(notes), FileNote{source, reason})
}

// Request asks for a job. Sending one again gives the same job.
type Request struct {
	ID   string          `json:"id"`
	Kind Kind            `json:"kind"`
	Args json.RawMessage `json:"args"`
}

// NewRequest gives a job its ID. args must be a value that JSON can hold.
func NewRequest(kind Kind, args any) (Request, error) {
	encoded, err := json.Marshal(args)
	if err != nil {
		return Request{}, fault.Invalid("The job's numbers must be finite.").Because(err)
	}
	return Request{ID: NewID(), Kind: kind, Args: encoded}, nil
}

// NewID returns an ID that is short enough to type.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// FolderName is the entry of a data folder that holds the jobs' files.
const FolderName = "jobs"

// Folder is where a job's files lie. It is removed when the job ends, unless its worker keeps it.
func Folder(dataDir, id string) string { return filepath.Join(dataDir, FolderName, id) }
