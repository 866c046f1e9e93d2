package download

import (
	"context"
	"net/http"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/export"
	"floatchat/internal/fault"
	"floatchat/internal/operator"
	"floatchat/internal/takeaway"
)

func (h *handler) export(w *response, r *http.Request, request assistant.Request) error {
	for _, content := range takeaway.Contents {
		for _, format := range takeaway.Formats {
			if name := takeaway.FileName(content, format); name == r.PathValue("file") {
				return h.withDataset(r.Context(), request, content, func(d *export.Dataset, a *answer.Answer) error {
					w.describe("attachment", name, format.MediaType, a)
					return d.Write(w, format.Format)
				})
			}
		}
	}
	return fault.New(fault.DataNotFound, "An export is named table, profiles or levels, with one of %s.", takeaway.Extensions())
}

// withDataset runs a request, and hands its data over while that can be read.
func (h *handler) withDataset(ctx context.Context, request assistant.Request, content answer.DownloadContent, use func(*export.Dataset, *answer.Answer) error) error {
	offered := func(a *answer.Answer) error {
		if !takeaway.Offers(a, content, answer.CSVFormat) {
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
		a, err := h.answers.Answer(ctx, request, table)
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
	a, err := h.answers.Behind(ctx, request, func(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) error {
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
