package download

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/render"
)

// allCharts names the picture that has every chart as a panel.
const allCharts = "all"

var pictureTypes = map[render.Format]string{render.PNG: "image/png", render.SVG: "image/svg+xml"}

func (h *handler) chart(w *response, r *http.Request, request assistant.Request) error {
	name, extension, _ := strings.Cut(r.PathValue("file"), ".")
	format := render.Format(extension)
	number, _ := strconv.Atoi(name)
	if pictureTypes[format] == "" || name != allCharts && (number < 1 || name != strconv.Itoa(number)) {
		return fault.New(fault.DataNotFound, "A picture is named by its chart's number, or all, with .png or .svg.")
	}
	width, badWidth := pixels(r.URL.Query(), "width")
	height, badHeight := pixels(r.URL.Query(), "height")
	if err := cmp.Or(badWidth, badHeight); err != nil {
		return err
	}
	a, err := h.answers.Answer(r.Context(), request, nil)
	if err != nil {
		return err
	}
	charts, err := Charts(a, number)
	if err == nil {
		err = h.drawing.Acquire(r.Context(), 1)
	}
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	err = func() error {
		defer h.drawing.Release(1)
		return render.Write(&picture, format, charts, render.Size{Width: width, Height: height}, Credits(a)...)
	}()
	if err != nil {
		return err
	}
	Describe(w.Header(), "inline", savedName("chart-"+r.PathValue("file"), a), pictureTypes[format])
	if a.Status != answer.Partial {
		// An ingest can change the picture, so a kept one is checked at each use.
		w.Header().Set("Cache-Control", "private, no-cache")
		w.Header().Set("ETag", fmt.Sprintf(`"%.16x"`, sha256.Sum256(picture.Bytes())))
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(picture.Bytes()))
	return nil
}

// Charts returns an answer's chart with this number, counted from 1, or all of them for 0.
func Charts(a *answer.Answer, number int) ([]answer.Chart, error) {
	switch {
	case len(a.Charts) == 0:
		return nil, nothing("no chart to draw", a)
	case number > len(a.Charts):
		return nil, fault.New(fault.DataNotFound, "There is no chart %d: the answer has %d.", number, len(a.Charts))
	case number == 0:
		return a.Charts, nil
	}
	return a.Charts[number-1 : number], nil
}

func pixels(query url.Values, side string) (int, error) {
	count, err := strconv.Atoi(cmp.Or(query.Get(side), "0"))
	if err != nil {
		return 0, fault.Invalid("A picture's %s is a whole number of pixels, not %.40q.", side, query.Get(side))
	}
	return count, nil
}
