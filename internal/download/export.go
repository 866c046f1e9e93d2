package download

import (
	"context"
	"io"
	"net/http"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/export"
	"floatchat/internal/fault"
	"floatchat/internal/operator"
	"floatchat/internal/takeaway"
)

// Export is the file that one of an Answer's download URLs names.
type Export struct {
	Request assistant.Request
	Content answer.DownloadContent
	Format  takeaway.Format
}

// ParseExport reads a download's URL, as an Answer gives it.
func ParseExport(url string) (Export, error) {
	rest, isExport := strings.CutPrefix(url, takeaway.ExportsRoute)
	token, file, _ := strings.Cut(rest, "/")
	if !isExport {
		return Export{}, fault.Invalid("The URL of an export starts with %s, as those in an answer's downloads do.", takeaway.ExportsRoute)
	}
	in, now, err := takeaway.Token(token).Open()
	if err != nil {
		return Export{}, err
	}
	return exportNamed(file, assistant.Request{Intent: &in, Now: now})
}

func exportNamed(file string, request assistant.Request) (Export, error) {
	for _, content := range takeaway.Contents {
		for _, format := range takeaway.Formats {
			if takeaway.FileName(content, format) == file {
				return Export{request, content, format}, nil
			}
		}
	}
	return Export{}, fault.New(fault.DataNotFound, "An export is named table, profiles or levels, with one of %s.", takeaway.Extensions())
}

// Write runs the export's Intent. Once there is something to write, it calls open with the name to save the file under.
func (e Export) Write(ctx context.Context, answers Answers, open func(name string) io.Writer) error {
	return withDataset(ctx, answers, e.Request, e.Content, func(d *export.Dataset, a *answer.Answer) error {
		return d.Write(open(savedName(takeaway.FileName(e.Content, e.Format), a)), e.Format.Format)
	})
}

func (h *handler) export(w *response, r *http.Request, request assistant.Request) error {
	e, err := exportNamed(r.PathValue("file"), request)
	if err != nil {
		return err
	}
	return e.Write(r.Context(), h.answers, func(name string) io.Writer {
		Describe(w.Header(), "attachment", name, e.Format.MediaType)
		return w
	})
}

// withDataset runs a request, and hands its data over while that can be read.
func withDataset(ctx context.Context, answers Answers, request assistant.Request, content answer.DownloadContent, use func(*export.Dataset, *answer.Answer) error) error {
	offered := func(a *answer.Answer) error {
		if content != answer.TableContent && a.Intent != nil && a.Intent.Gridded() {
			return fault.New(fault.DataNotFound, "Heatwaves and the atlas rest on no profiles, so only their table can be exported.")
		} else if !takeaway.Offers(a, content, answer.CSVFormat) {
			return nothing("nothing to export", a)
		}
		return nil
	}
	if content == answer.TableContent {
		table, err := export.NewTable()
		if err != nil {
			return err
		}
		defer table.Close()
		a, err := answers.Answer(ctx, request, table)
		if err == nil {
			err = offered(a)
		}
		if err != nil {
			return err
		}
		return use(table.Dataset(ctx, a, request.Now), a)
	}

	gather := export.Profiles
	if content == answer.LevelsContent {
		gather = export.Levels
	}
	a, err := answers.Behind(ctx, request, func(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) error {
		if err := offered(a); err != nil {
			return err
		}
		d, err := gather(ctx, env, out, a)
		if err != nil {
			return err
		}
		defer d.Close()
		return use(d, a)
	})
	if err != nil {
		return err
	}
	return offered(a) // An Intent that needs clarification is never visited.
}
