package control

import (
	"context"
	"encoding/json"
	"errors"

	"floatchat/internal/answer"
	"floatchat/internal/export"
	"floatchat/internal/llm"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

func (b *Backend) ask(ctx context.Context, request askRequest, send replier) (err error) {
	b.asking.Store(ctx, nil)
	defer b.asking.Delete(ctx)
	request.Model = llm.Choice{Provider: request.Provider, Model: request.ModelName, APIKey: llm.Key(request.ModelKey)}
	csv := export.NewCSV(send)
	var sink operator.Sink
	if request.CSV {
		leave, err := b.enterDownload(ctx)
		if err != nil {
			return err
		}
		defer leave()
		sink = csv
	}
	var result *answer.Answer
	if request.Stages {
		result, err = b.askInStages(ctx, request, send)
	} else {
		result, err = b.Questions.Answer(ctx, request.Request, sink)
	}
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return errors.Join(csv.Flush(), send(message{Answer: encoded}))
}

func (b *Backend) askInStages(ctx context.Context, request askRequest, send replier) (*answer.Answer, error) {
	run, err := b.Questions.Start(ctx, request.Request)
	if err != nil {
		return nil, err
	}
	defer run.Cancel()
	for event := range run.Events(ctx) {
		if stage := b.stageOf(event); stage != "" {
			_ = send(message{Stage: stage}) // A reader that has left ends ctx.
		}
	}
	return run.Wait(ctx)
}

func (b *Backend) stageOf(event answer.Event) string {
	switch event := event.(type) {
	case *answer.Interpreted:
		if event.Intent != nil {
			wording, _ := b.Questions.Wording(*event.Intent)
			return "Read as: " + wording
		}
	case *answer.Planned:
		return "Planned " + phrase.Whole(len(event.Plan.Steps)) + " steps"
	case *answer.StepFinished:
		return event.Step.Description
	case *answer.PartialResult:
		if event.Part == answer.EstimatePart {
			return "So far: " + event.Answer.Text
		}
	case *answer.Refined:
		return "Also tried: " + event.Refinement.Change
	}
	return ""
}
