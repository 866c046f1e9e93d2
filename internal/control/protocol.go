// Package control is how a command has the process that holds the data folder work for it.
// The routes that read local paths are served on the owner-only socket alone. They are private, and may change.
package control

import (
	"encoding/json"
	"time"

	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/server"
)

const (
	askRoute       = server.TerminalRoute
	ingestRoute    = "/ingest"
	demoRoute      = "/demo"
	graphQLRoute   = server.GraphQLRoute
	submitRoute    = "/submit"
	followRoute    = "/follow"
	cancelRoute    = "/cancel"
	attendRoute    = "/attend"
	documentsRoute = "/documents"
	backupRoute    = "/backup"

	// clockHeader carries a server's --now to the holder.
	clockHeader = "Floatchat-Clock"
)

type askRequest struct {
	assistant.Request
	CSV bool `json:"csv"`
	// Stages has each step of the run told as it ends.
	Stages bool `json:"stages"`
	// The model's key is spelt out here, since llm.Key hides itself from JSON.
	Provider  llm.Provider `json:"provider"`
	ModelName string       `json:"modelName"`
	ModelKey  string       `json:"modelKey"`
}

type ingestRequest struct {
	// Paths are bytes, because a file's name need not be UTF-8.
	Paths [][]byte `json:"paths"`
	// Position places the series of SST that have no coordinates.
	Position *geo.Point `json:"position"`
}

type demoRequest struct {
	Now time.Time `json:"now"`
}

// DemoResult tells what loading the simulated fleet did.
type DemoResult struct {
	ingest.Counts
	// RealData is set when the store holds real data, and so got none.
	RealData bool `json:"realData"`
}

// message is one line of a reply. The last has Done or Error set: a reply without one was cut off.
type message struct {
	CSV       []byte              `json:"csv,omitempty"`
	Stage     string              `json:"stage,omitempty"`
	Answer    json.RawMessage     `json:"answer,omitempty"`
	Files     []ingest.FileResult `json:"files,omitempty"`
	Demo      *DemoResult         `json:"demo,omitempty"`
	Documents []knowledge.Change  `json:"documents,omitempty"`
	Job       *jobs.Job           `json:"job,omitempty"`
	Result    json.RawMessage     `json:"result,omitempty"`
	Error     *fault.Error        `json:"error,omitempty"`
	Done      bool                `json:"done,omitempty"`
}
