package download_test

import (
	"context"
	"errors"
	"image/png"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/assistant"
	"floatchat/internal/catalog"
	"floatchat/internal/download"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/server"
	"floatchat/internal/takeaway"
)

// altered changes what the real assistant gives.
type altered struct {
	download.Answers
	status answer.Status
}

func (a altered) Answer(ctx context.Context, request assistant.Request, sink operator.Sink) (*answer.Answer, error) {
	given, err := a.Answers.Answer(ctx, request, sink)
	if err != nil {
		return nil, err
	}
	changed := *given
	changed.Status = a.status
	return &changed, nil
}

// Behind gives a snapshot that fails after its first batch of levels.
func (a altered) Behind(ctx context.Context, request assistant.Request, visit assistant.Visitor) (*answer.Answer, error) {
	return a.Answers.Behind(ctx, request, func(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) error {
		env.Data = &failing{Snapshot: env.Data}
		return visit(ctx, env, out, a)
	})
}

type failing struct {
	query.Snapshot
	batches int
}

func (f *failing) Profiles(ctx context.Context, ids []argo.ID) ([]argo.Profile, error) {
	if f.batches++; f.batches > 1 {
		return nil, errors.New("the disk failed")
	}
	return f.Snapshot.Profiles(ctx, ids)
}

func TestOverHTTP(t *testing.T) {
	t.Parallel()
	s := newSite(t, fleet(t, 300))
	a, err := s.answers.Answer(t.Context(), assistant.Request{Now: intenttest.Now, Intent: &intent.Intent{
		Subject: intent.Measurements, Variables: []catalog.Variable{catalog.Temperature}, ChartStyle: &intent.ChartStyle{Title: "<script>alert(1)</script>"},
	}}, nil)
	s.must(err)
	exports, charts := path.Dir(a.Downloads[0].URL), path.Dir(a.Charts[0].PNGURL)
	troubled := serve(t, server.Options{API: http.NotFoundHandler(), Files: download.Handler(altered{s.answers, answer.Partial}, slog.New(slog.DiscardHandler))})

	t.Run("pictures", func(t *testing.T) {
		if size, err := png.DecodeConfig(strings.NewReader(s.get(a.Charts[0].PNGURL + "?width=400&height=240").body)); err != nil || size.Width != 400 || size.Height != 240 {
			t.Error(size, err)
		}
		r := s.get(a.Charts[0].SVGURL)
		if r.header.Get("Content-Type") != "image/svg+xml" || strings.Contains(r.body, "<script") || !strings.HasPrefix(r.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%v\n%.500s", r.header, r.body)
		}
		if again := s.get(a.Charts[0].SVGURL, "If-None-Match", r.header.Get("ETag")); again.status != http.StatusNotModified {
			t.Error(again.status)
		}
		if all := s.get(charts + "/all.svg"); len(a.Charts) < 2 || len(all.body) <= len(r.body) {
			t.Errorf("%d charts take %d bytes, and one %d", len(a.Charts), len(all.body), len(r.body))
		}
		partial, err := send(t, http.MethodGet, troubled+a.Charts[0].SVGURL)
		if err != nil || partial.status != http.StatusOK || partial.header.Get("Cache-Control") != "no-store" || partial.header.Get("ETag") != "" {
			t.Error(partial.header, err)
		}
	})

	t.Run("errors have codes", func(t *testing.T) {
		nowhere := string(takeaway.NewToken(intent.Intent{Subject: intent.Profiles, Places: []intent.Place{{Region: "Red Sea"}}}, intenttest.Now))
		for url, want := range map[string]string{
			exports + "/table.xlsx":                "DATA_NOT_FOUND",
			exports + "/table.geojson":             "INVALID_INPUT",
			exports[:len(exports)-9] + "/table.nc": "INVALID_INPUT",
			exports:                                "DATA_NOT_FOUND",
			"/exports/" + nowhere + "/table.csv":   "DATA_NOT_FOUND",
			"/exports/" + nowhere + "/levels.nc":   "DATA_NOT_FOUND",
			"/charts/" + nowhere + "/1.png":        "DATA_NOT_FOUND",
			charts + "/99.png":                     "DATA_NOT_FOUND",
			charts + "/1%22.png":                   "DATA_NOT_FOUND",
			charts + "/1.png?width=wide":           "INVALID_INPUT",
			charts + "/1.png?width=100000":         "INVALID_INPUT",
		} {
			if r := s.get(url); r.status/100 != 4 || !strings.Contains(r.body, `"code":"`+want) || r.header.Get("Content-Disposition") != "" {
				t.Errorf("%s: %d %.200s", url, r.status, r.body)
			}
		}
		if r := s.get(a.Charts[0].PNGURL, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"); r.status != http.StatusForbidden {
			t.Error("another site's image:", r.status)
		}
	})

	t.Run("half a file never looks whole", func(t *testing.T) {
		if r, err := send(t, http.MethodGet, troubled+exports+"/levels.csv"); err == nil || r.body == "" {
			t.Errorf("%d bytes, %v", len(r.body), err)
		}
		// NetCDF fails before its first byte, so it can say so.
		r, err := send(t, http.MethodGet, troubled+exports+"/levels.nc")
		if err != nil || r.status != http.StatusInternalServerError || !strings.Contains(r.body, "INTERNAL_ERROR") || strings.Contains(r.body, "disk") {
			t.Error(r, err)
		}
	})

	t.Run("HEAD", func(t *testing.T) {
		r, err := send(t, http.MethodHead, s.url+exports+"/levels.csv")
		if err != nil || r.status != http.StatusOK || r.header.Get("Content-Disposition") != `attachment; filename="floatchat-levels.csv"` {
			t.Error(r, err)
		}
	})
}
