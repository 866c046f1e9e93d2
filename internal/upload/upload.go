// Package upload receives a browser's files into a job's folder, as a stream.
// They are stored under numbers: a file's name is only ever text.
package upload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"floatchat/internal/fault"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/phrase"
	"floatchat/internal/server"
)

// The route, and the limits of one upload.
const (
	Route    = server.UploadsRoute
	MaxFiles = 20_000
	MaxBytes = 8 << 30
)

const (
	maxNameBytes = 1000
	// stallLimit is how long a sender may send nothing.
	stallLimit = time.Minute
	namesFile  = "names.json"
	// sourcePrefix marks an uploaded file in the file index.
	sourcePrefix = "upload/"
)

// Received is the arguments of the job that loads an upload.
type Received struct {
	// Job keeps two uploads of the same names from passing for the same work.
	Job   string `json:"job"`
	Title string `json:"title"`
}

// Submit starts a job, in whichever process holds the data folder.
type Submit func(context.Context, jobs.Request) (jobs.Job, error)

// Handler serves Route. It writes into the data folder itself, so an upload outlasts a change of the folder's holder.
func Handler(dataDir string, submit Submit) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := jobs.NewID()
		folder := jobs.Folder(dataDir, id)
		names, err := receive(w, r, folder)
		var job jobs.Job
		if err == nil {
			args, _ := json.Marshal(Received{id, title(names)})
			job, err = submit(context.WithoutCancel(r.Context()), jobs.Request{ID: id, Kind: jobs.Upload, Args: args})
		}
		if err != nil {
			_ = os.RemoveAll(folder)
			server.Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusAccepted)
		_ = json.NewEncoder(w).Encode(map[string]any{"job": map[string]string{"id": job.ID}})
	})
}

func title(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s and %s more", names[0], phrase.Whole(len(names)-1))
}

func errTooLarge() error {
	return fault.Invalid("An upload may have %d GiB.", MaxBytes>>30).Suggest("Send the files in parts, or load them with floatchat ingest.")
}

func receive(w http.ResponseWriter, r *http.Request, folder string) ([]string, error) {
	if r.ContentLength > MaxBytes {
		return nil, errTooLarge()
	}
	r.Body = http.MaxBytesReader(w, patientBody{r.Body, http.NewResponseController(w)}, MaxBytes)
	parts, err := r.MultipartReader()
	if err != nil || r.Method != http.MethodPost {
		return nil, fault.Invalid("Send the files by POST, as multipart/form-data.").Suggest("curl -F file=@1902671_prof.nc http://" + r.Host + Route)
	}
	names, err := store(parts, folder)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, refused := errors.AsType[*fault.Error](err)
	switch unwritten, onDisk := errors.AsType[*fs.PathError](err); {
	case err == nil || refused:
		return names, err
	case tooLarge:
		return nil, errTooLarge()
	case onDisk:
		return nil, fault.New(fault.ServerUnavailable, "The upload could not be stored: %v.", unwritten.Err)
	}
	return nil, fault.Invalid("The upload did not arrive whole, so none of it was loaded.")
}

func store(parts *multipart.Reader, folder string) (names []string, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	for {
		part, err := parts.NextRawPart()
		if err == io.EOF { //nolint:errorlint // A wrapped one is a body that was cut short.
			break
		} else if err != nil {
			return nil, err
		}
		name := nameOf(part)
		switch {
		case name == "" || strings.HasPrefix(name, "."): // A dropped folder brings its hidden files.
			continue
		case len(name) > maxNameBytes:
			return nil, fault.Invalid("The name %.40q… is longer than %d bytes.", name, maxNameBytes)
		case len(names) == MaxFiles:
			return nil, fault.Invalid("An upload may have %s files.", phrase.Whole(MaxFiles)).Suggest("Put them in a zip or tar archive.")
		}
		if err := write(filepath.Join(folder, strconv.Itoa(len(names))), part); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return nil, fault.Invalid("The upload has no file. Those whose names start with a dot are left out.")
	}
	encoded, _ := json.Marshal(names)
	return names, os.WriteFile(filepath.Join(folder, namesFile), encoded, 0o600)
}

func nameOf(part *multipart.Part) string {
	name := part.FileName()
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
}

func write(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// Behind a plain Writer, the file cannot wrap the sender's errors as its own.
	_, err = io.Copy(struct{ io.Writer }{file}, content)
	return errors.Join(err, file.Close())
}

// patientBody replaces the server's deadline for a whole request by one for each read.
type patientBody struct {
	io.ReadCloser
	control *http.ResponseController
}

func (b patientBody) Read(content []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(stallLimit))
	return b.ReadCloser.Read(content)
}

// Sources lists the files that were received into a job's folder.
func Sources(folder string) ([]ingest.Source, error) {
	var names []string
	encoded, err := os.ReadFile(filepath.Join(folder, namesFile))
	if err != nil || json.Unmarshal(encoded, &names) != nil {
		return nil, fault.New(fault.DataNotFound, "The uploaded files are no longer in the data folder.").Suggest("Upload them again.")
	}
	sources := make([]ingest.Source, len(names))
	for i, name := range names {
		sources[i] = ingest.Source{Path: filepath.Join(folder, strconv.Itoa(i)), Name: sourcePrefix + name}
	}
	return sources, nil
}
