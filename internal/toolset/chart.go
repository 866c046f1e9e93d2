package toolset

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/bridge"
	"floatchat/internal/download"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/render"
	"floatchat/internal/tool"
)

// either is a question in words, or an Intent. The Intent's schema is given once, with analyze, since it is long.
type either struct {
	Question string         `json:"question,omitempty" jsonschema:"In plain words. Give this or intent."`
	Intent   map[string]any `json:"intent,omitempty" jsonschema:"As analyze takes it, or as an answer gave it."`
	clock
}

func (e either) request() (assistant.Request, error) {
	request := assistant.Request{Question: e.Question, Now: orZero(e.Now).Time, Refine: new(false)}
	if (e.Question == "") == (e.Intent == nil) {
		return request, fault.Invalid("Give either a question or an intent.")
	} else if e.Intent == nil {
		return request, nil
	}
	encoded, _ := json.Marshal(e.Intent) // It came from JSON.
	in, err := intent.Decode(encoded)
	request.Intent = &in
	return request, err
}

type chartOutput string

var chartOutputs = []chartOutput{"PNG", "SVG", "SPEC"}

type chartArguments struct {
	either
	Kind   intent.ChartKind `json:"kind,omitempty" jsonschema:"By default the one that suits the question."`
	Number *int             `json:"number,omitempty" jsonschema:"Which of the answer's charts, from 1."`
	Output chartOutput      `json:"output,omitempty" jsonschema:"PNG by default. SPEC gives the axes and points, to draw yourself."`
	Width  int              `json:"width,omitempty" jsonschema:"In pixels."`
	Height int              `json:"height,omitempty" jsonschema:"In pixels."`
	Cursor string           `json:"cursor,omitempty" jsonschema:"To get the rest of a spec's points, repeat the call with its nextCursor here."`
}

type drawing struct {
	Status          answer.Status `json:"status" jsonschema:"There is a chart only when it is ANSWERED."`
	Text            string        `json:"text"`
	Simulated       bool          `json:"simulated" jsonschema:"When true, the numbers are made up: say so."`
	Warnings        []string      `json:"warnings,omitempty"`
	Interpretations []string      `json:"interpretations,omitempty"`
	Charts          []chartLink   `json:"charts,omitempty" jsonschema:"All that the answer has, in the order of their numbers."`
	tool.Picture
	Spec       *answer.Chart `json:"spec,omitempty"`
	NextCursor string        `json:"nextCursor,omitempty" jsonschema:"Set when the spec has more points."`
	// FirstSeries places a page's series among all of them, since one may be split between pages.
	FirstSeries int `json:"firstSeries,omitempty" jsonschema:"The index, in the whole spec, of this page's first series. It may go on from the last page's."`
}

func (s set) visualization() []*tool.Tool {
	return []*tool.Tool{define(s, tool.Visualization, about{name: "chart", title: "Draw a chart", reachesOut: true, description: "Draws the answer to a question " +
		"or an intent: a profile, time series, map, track, section, T-S diagram and more. It gives an image, or the spec behind it."}, s.chart)}
}

func (s set) chart(ctx context.Context, in chartArguments) (*drawing, error) {
	request, err := in.request()
	number := *cmp.Or(in.Number, new(1))
	if err != nil {
		return nil, err
	} else if number < 1 {
		return nil, fault.Invalid("Charts are numbered from 1.")
	}
	request.Chart = in.Kind
	a, err := s.Assistant.Answer(ctx, request, nil)
	if err != nil {
		return nil, err
	}
	r := reportOf(ctx, a)
	d := &drawing{Status: r.Status, Text: r.Text, Simulated: r.Simulated, Warnings: r.Warnings, Interpretations: r.Interpretations, Charts: r.Charts}
	if a.Status != answer.Answered {
		return d, nil
	}
	charts, err := download.Charts(a, number)
	if err != nil {
		return nil, err
	}
	if in.Output == "SPEC" {
		return d, d.fill(charts[0], in.Cursor)
	}
	d.ImageURL = bridge.CallerOf(ctx).Origin + in.pictureURL(charts[0])
	return d, render.Size{Width: in.Width, Height: in.Height}.Check()
}

func (in chartArguments) pictureURL(c answer.Chart) string {
	path, size := c.PNGURL, url.Values{}
	if in.Output == "SVG" {
		path = c.SVGURL
	}
	for side, pixels := range map[string]int{"width": in.Width, "height": in.Height} {
		if pixels != 0 {
			size.Set(side, strconv.Itoa(pixels))
		}
	}
	return strings.TrimSuffix(path+"?"+size.Encode(), "?")
}
