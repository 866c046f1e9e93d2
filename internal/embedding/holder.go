package embedding

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/llm"
	"floatchat/internal/retry"
)

// DefaultModel reads English, Chinese and Hindi, and places translations near each other.
const DefaultModel = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

const (
	modelVariable   = "FLOATCHAT_EMBEDDING_MODEL"
	addressVariable = "FLOATCHAT_EMBEDDING_URL"
	keyVariable     = "FLOATCHAT_EMBEDDING_API_KEY" //nolint:gosec // The name of a variable.
)

// FolderName is the entry of a data folder that holds the pulled models.
const FolderName = "models"

// Source is where a model comes from.
type Source string

// The sources.
const (
	Hub      Source = "HUGGING_FACE"
	Folder   Source = "FOLDER"
	Endpoint Source = "ENDPOINT"
	None     Source = "NONE"
)

// Status is what users may know of the model.
type Status struct {
	Source Source `json:"source"`
	// Model is the name that is set, whether or not the model is there.
	Model     string `json:"model"`
	Available bool   `json:"available"`
	// Note says what is off and how to turn it on. It is empty when the model is available.
	Note string `json:"note"`
}

// Holder has the model that the settings name, once it is there. A nil Holder has none.
type Holder struct {
	source       Source
	name, folder string
	hub          hub
	// circuit is that of an Endpoint.
	circuit *retry.Circuit

	opening sync.Mutex
	model   Model
	// broken keeps a fault from being met again at each question. Replacing the weights clears it.
	broken      error
	brokenSince os.FileInfo
}

var hubName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

// IsFolder reports whether the setting of the model names a folder.
func IsFolder(setting string) bool {
	return filepath.IsAbs(setting) || strings.HasPrefix(setting, ".") || strings.HasPrefix(setting, "~")
}

// New reads the settings. Pulled models are kept in dataFolder. It touches neither the disk nor the network.
func New(dataFolder string, getenv func(string) string) (*Holder, error) {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	name := get(modelVariable)
	switch {
	case strings.EqualFold(name, "none"):
		return &Holder{source: None}, nil
	case get(addressVariable) != "":
		address, err := url.Parse(strings.TrimRight(get(addressVariable), "/"))
		if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.User != nil || address.RawQuery != "" {
			return nil, fault.Invalid("%s is an address such as http://localhost:11434/v1, with no password or query.", addressVariable)
		}
		if name == "" {
			return nil, fault.Invalid("%s needs %s, the server's name for the model.", addressVariable, modelVariable)
		}
		address.Path = cmp.Or(address.Path, "/v1")
		circuit := retry.Default.NewCircuit()
		return &Holder{source: Endpoint, name: name, circuit: circuit, model: &remote{address, name, llm.Key(get(keyVariable)), circuit}}, nil
	case IsFolder(name):
		return &Holder{source: Folder, name: filepath.Base(name), folder: name}, nil
	}
	if name = cmp.Or(name, DefaultModel); !hubName.MatchString(name) {
		return nil, fault.Invalid("%s is a name on Hugging Face such as %s, a folder that starts with / or ./, or none.", modelVariable, DefaultModel)
	}
	return &Holder{
		source: Hub, name: name, folder: filepath.Join(dataFolder, FolderName, strings.ReplaceAll(name, "/", "--")),
		hub: hub{address: strings.TrimRight(cmp.Or(get("HF_ENDPOINT"), "https://huggingface.co"), "/"), token: llm.Key(get("HF_TOKEN"))},
	}, nil
}

// Model returns the model, or nil and no error while there is none. The first call that finds one loads it.
func (h *Holder) Model() (Model, error) {
	if h == nil || h.source == None {
		return nil, nil
	}
	h.opening.Lock()
	defer h.opening.Unlock()
	weights, present := h.weights()
	if h.model != nil || !present {
		return h.model, nil
	}
	if h.broken != nil && os.SameFile(weights, h.brokenSince) && weights.ModTime().Equal(h.brokenSince.ModTime()) {
		return nil, h.broken
	}
	model, err := openLocal(h.folder, h.name)
	if err != nil {
		h.broken, h.brokenSince = unusable(h.name, h.folder, err), weights
		return nil, h.broken
	}
	h.model, h.broken = model, nil
	return model, nil
}

func (h *Holder) weights() (os.FileInfo, bool) {
	if h.folder == "" {
		return nil, false
	}
	info, err := os.Stat(filepath.Join(h.folder, weightsFile))
	return info, err == nil
}

// unusable leaves the folder out of the cause, since every reader of a server may see it.
func unusable(name, folder string, err error) error {
	cause := strings.ReplaceAll(err.Error(), filepath.Clean(folder)+string(filepath.Separator), "")
	return fault.Invalid("The embedding model %s cannot be used: %s.", name, cause)
}

// Status loads nothing and uses no network, so it knows of a damaged model only once that has been tried.
func (h *Holder) Status() Status {
	const off = "Search by meaning is off, and words are matched instead. "
	if h == nil || h.source == None {
		return Status{Source: None, Note: off + "Unset " + modelVariable + " to turn it on."}
	}
	h.opening.Lock()
	defer h.opening.Unlock()
	status := Status{Source: h.source, Model: h.name}
	switch _, present := h.weights(); {
	case h.model != nil || present && h.broken == nil:
		status.Available = true
	case present:
		status.Note = off + h.broken.Error()
	case h.source == Folder:
		status.Note = off + "The folder that " + modelVariable + " names has no " + weightsFile + "."
	default:
		status.Note = off + "To fetch the model, run: floatchat model pull"
	}
	return status
}

// Probe is the model's health.Probe. It uses no network, and does not wait for a model that is being loaded.
func (h *Holder) Probe(context.Context) (health.State, string) {
	const instead = " Words are matched instead of meanings."
	switch {
	case h == nil || h.source == None:
		return health.Off, "The sentence model is turned off." + instead
	case h.source == Endpoint && h.circuit.IsOpen():
		return health.Down, resting + instead
	case h.source == Endpoint || !h.opening.TryLock():
		return health.On, ""
	}
	defer h.opening.Unlock()
	switch _, present := h.weights(); {
	case h.model != nil || present && h.broken == nil:
		return health.On, ""
	case present || h.source == Folder:
		return health.Down, "The sentence model's files are missing or damaged." + instead
	}
	return health.Off, "The sentence model has not been fetched." + instead
}
