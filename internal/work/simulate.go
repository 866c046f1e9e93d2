package work

import (
	"context"
	"errors"

	"floatchat/internal/fault"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/phrase"
	"floatchat/internal/simulate"
)

// Simulation is the arguments of a job that loads a simulated archive.
type Simulation struct {
	Profiles int `json:"profiles"`
}

// Check refuses a size that there cannot be.
func (s Simulation) Check() error {
	if s.Profiles < 1 || s.Profiles > simulate.MaxProfiles {
		return fault.Invalid("A simulated archive has from 1 to %s profiles.", phrase.Whole(simulate.MaxProfiles))
	}
	return nil
}

func admitSimulation(_ context.Context, args *Simulation) (string, error) {
	return phrase.Whole(args.Profiles) + " simulated profiles", args.Check()
}

func (s *Service) simulate(ctx context.Context, task *jobs.Task, args Simulation) (*struct{}, error) {
	_, err := ingest.Simulated(ctx, s.parts.Store, simulate.Archive(args.Profiles), func(profiles int) {
		task.Report(jobs.Progress{Stage: "Simulating", Done: profiles, Total: args.Profiles, Unit: "profiles"})
	})
	if errors.Is(err, ingest.ErrRealData) {
		return nil, fault.Invalid("This store holds real data, with which simulated data never mixes.").Suggest("Name another folder with --data.")
	}
	return nil, err
}
