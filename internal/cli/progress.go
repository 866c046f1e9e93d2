package cli

import (
	"github.com/schollz/progressbar/v3"

	"floatchat/internal/datasync"
	"floatchat/internal/jobs"
	"floatchat/internal/phrase"
)

func (s *invocation) progressBar(files int) *progressbar.ProgressBar {
	return s.newBar("Loading files", max(files, 1))
}

// newBar draws only on a terminal. With a total of 0 it is a spinner.
func (s *invocation) newBar(description string, total int) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(s.Stderr), progressbar.OptionSetVisibility(isTerminal(s.Stderr)),
		progressbar.OptionSetDescription(description), progressbar.OptionSetRenderBlankState(true),
	}
	if total == 0 {
		return progressbar.NewOptions(-1, append(options, progressbar.OptionSetSpinnerChangeInterval(0))...)
	}
	return progressbar.NewOptions(total, append(options, progressbar.OptionShowCount())...)
}

// jobBar shows a job's progress, with a new bar for each stage.
type jobBar struct {
	s     *invocation
	bar   *progressbar.ProgressBar
	stage jobs.Progress
}

func (b *jobBar) show(job jobs.Job) {
	p := job.Progress
	if job.State == jobs.Queued {
		p = jobs.Progress{Stage: "Waiting for an earlier job"}
	}
	if stage := (jobs.Progress{Stage: p.Stage, Total: p.Total}); b.bar == nil || stage != b.stage {
		b.bar, b.stage = b.s.newBar(p.Stage, p.Total), stage
	}
	if p.Bytes > 0 {
		p.Stage += ", " + datasync.Size(p.Bytes)
	}
	b.bar.Describe(p.Stage)
	_ = b.bar.Set(p.Done)
}

func (b *jobBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

func describeProgress(p jobs.Progress) string {
	text := p.Stage
	if p.Total > 0 {
		text += ": " + phrase.Whole(p.Done) + " of " + phrase.Whole(p.Total)
	} else if p.Done > 0 {
		text += ": " + phrase.Whole(p.Done) + " so far"
	}
	if p.Bytes > 0 {
		text += ", " + datasync.Size(p.Bytes)
	}
	return text
}
