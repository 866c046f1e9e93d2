package export

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// profilesAtOnce bounds the levels in memory.
const profilesAtOnce = 256

// levels lays profiles out as rows. A core copy and a synthetic one each keep their own pressures, and so their own rows.
type levels struct {
	policy argo.Policy
	modes  []intent.DataMode
	// parameters starts with pressure.
	parameters []parameter
	row        []cell
}

// Levels returns a row for each measured level of the profiles behind an answer.
// The Dataset reads the snapshot as it is written, and must be closed.
func Levels(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) (*Dataset, error) {
	branches := slices.Clone(out.Branches)
	for i := range branches {
		branches[i].Sample.Measures = nil
	}
	parameters, err := parametersOf(ctx, env, *a.Intent, branches)
	if err != nil {
		return nil, err
	}
	r, err := newRoster(ctx, env, *a.Intent, branches)
	if err != nil {
		return nil, err
	}
	l := &levels{policy: branches[0].Sample.Policy().Policy, modes: a.Intent.DataModes, parameters: parameters}
	return &Dataset{
		about: aboutAnswer("The measured levels behind a FloatChat answer", a, env.Now), ragged: true, spool: r.spool,
		fields: l.fields(r.identityFields()),
		rows:   func(each func([]cell) error) error { return l.scan(ctx, env.Data, r, each) },
	}, nil
}

func (l *levels) fields(identity []field) []field {
	fields := slices.Concat(
		[]field{{Name: "profile_id", Description: "float, cycle and direction, after an S for the levels of a synthetic file", perProfile: true}},
		identity,
		[]field{
			{Name: "time_qc", Description: "Argo quality flag of the time", kind: flagKind, perProfile: true},
			{Name: "position_qc", Description: "Argo quality flag of the position", kind: flagKind, perProfile: true},
			{Name: "data_centre", Description: "Argo's code for the data centre", perProfile: true},
			{Name: "platform_type", Description: "model of the float", perProfile: true},
			{Name: "file", Description: "name of the file that the levels are from", perProfile: true},
			{Name: "level", Description: "index of the level in that file, from 0", kind: integerKind},
			{Name: "depth", Unit: "m", Description: "depth of the accepted pressure, by TEOS-10", kind: singleKind, standardName: "depth"},
		})
	for _, p := range l.parameters {
		fields = append(fields, p.fields()...)
	}
	return fields
}

func (l *levels) scan(ctx context.Context, data query.Snapshot, r *roster, each func([]cell) error) error {
	var ids []argo.ID
	var identities [][]cell
	flush := func() error {
		floats, err := data.Floats(ctx, slices.Compact(slicex.Map(ids, func(id argo.ID) string { return id.Key().Float })))
		if err != nil {
			return err
		}
		profiles, err := data.Profiles(ctx, ids)
		byID := make(map[argo.ID]argo.Profile, len(profiles))
		for _, profile := range profiles {
			byID[profile.Main().ID()] = profile
		}
		for i := 0; i < len(ids) && err == nil; i++ {
			profile := byID[ids[i]]
			err = l.profileRows(profile, append(identities[i], provenance(profile.Main(), floats[profile.Main().Float])...), each)
		}
		ids, identities = ids[:0], identities[:0]
		return err
	}
	err := r.each(ctx, func(m member) error {
		if ids, identities = append(ids, m.id), append(identities, r.identify(nil, m)); len(ids) == profilesAtOnce {
			return flush()
		}
		return nil
	})
	if err != nil || len(ids) == 0 {
		return err
	}
	return flush()
}

// provenance is what else a store needs of a profile to answer for it as this one does.
func provenance(main *argo.Copy, float *argo.Float) []cell {
	flags := []argo.Flag{main.TimeFlag, main.PositionFlag}
	return []cell{flagAt(flags, 0), flagAt(flags, 1), textCell(main.DataCentre), textCell(cmp.Or(float, &argo.Float{}).PlatformType)}
}

func (l *levels) profileRows(profile argo.Profile, identity []cell, each func([]cell) error) error {
	cast, column := ocean.NewCast(profile, l.policy), teos10.NewColumn(profile.Main().Latitude)
	for _, source := range profile.Slots() {
		if source == nil {
			continue
		}
		order, readings := topDown(source), make([]reading, len(l.parameters))
		for i, p := range l.parameters {
			readings[i] = l.read(profile, cast, source, p.Parameter, order)
		}
		head := slices.Concat([]cell{textCell(profileID(source))}, identity, []cell{textCell(source.FileName)})
		for _, level := range order {
			// Beside a core copy, a synthetic one is here for its own sensors alone.
			if !slices.ContainsFunc(readings[1:], func(r reading) bool { return r.supplies && r.SampledAt(level) }) &&
				(source != profile.Main() || !readings[0].SampledAt(level)) {
				continue
			}
			l.row = append(append(l.row[:0], head...), numberCell(level), numberCell(float32(column.Depth(readings[0].acceptedAt(level)))))
			for _, r := range readings {
				l.row = r.appendCells(l.row, level, l.policy.Quality)
			}
			if err := each(l.row); err != nil {
				return err
			}
		}
	}
	return nil
}

func profileID(source *argo.Copy) string {
	id := fmt.Sprintf("%s_%03d%.1s", source.Float, source.Cycle, source.Direction)
	if source.Kind == argo.Synthetic {
		return "S" + id
	}
	return id
}

// topDown orders a copy's levels by pressure, with those that have none last.
func topDown(source *argo.Copy) []int {
	order, pressures := make([]int, source.Levels.Count), argo.Policy{Quality: argo.All}.Good(source, argo.Pressure)
	for i := range order {
		order[i] = i
	}
	if pressures != nil {
		// Negated, so that NaN, which compares lowest, comes last.
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(-pressures[b], -pressures[a]) })
	}
	return order
}

// read finds which of a parameter's levels the answer accepted: those that are in the series that it computed with.
func (l *levels) read(profile argo.Profile, cast *ocean.Cast, source *argo.Copy, parameter argo.Parameter, order []int) reading {
	channel := source.Levels.Channel(parameter)
	if channel == nil {
		return reading{Channel: &argo.Channel{}}
	}
	r := reading{Channel: channel, mode: intent.ModeOf(channel.Mode), supplies: profile.Source(parameter) == source}
	pressures := l.policy.Good(source, argo.Pressure)
	if parameter == argo.Pressure {
		r.accepted = pressures
		return r
	}
	if !r.supplies || len(l.modes) > 0 && !slices.Contains(l.modes, r.mode) {
		return r
	}
	series, next := cast.Measured(parameter), 0
	if series.Len() == 0 {
		return r
	}
	r.accepted = l.policy.Good(source, parameter)
	for _, level := range order {
		if next < series.Len() && pressures[level] == series.Pressure[next] && r.accepted[level] == series.Value[next] {
			next++
		} else {
			r.accepted[level] = math.NaN()
		}
	}
	return r
}

// parametersOf returns pressure, temperature, salinity and the sensors that the Intent names.
// One that names no variable, or asks for biogeochemical floats, also gets the other sensors that its profiles carry.
func parametersOf(ctx context.Context, env *operator.Env, in intent.Intent, branches []operator.Branch) ([]parameter, error) {
	named, included := slices.Concat(in.UsedVariables(), in.Sensors), map[catalog.Variable]bool{}
	var others []query.Measure
	for _, sensor := range catalog.Sensors() {
		needed := slices.ContainsFunc(named, func(v catalog.Variable) bool { return slices.Contains(v.Entry().Needs, sensor.Needs[0]) })
		if needed || !sensor.Needs[0].Biogeochemical() {
			included[sensor.Variable] = true
		} else if len(in.Variables) == 0 || in.Biogeochemical {
			others = append(others, query.Whole(sensor.Variable, query.SampledLevels))
		}
	}
	for i := 0; i < len(branches) && len(others) > 0; i++ {
		sample := branches[i].Sample
		sample.Measures = others
		total, err := operator.Total(ctx, env, sample, query.Aggregation{})
		if err != nil {
			return nil, err
		}
		for j, m := range others {
			included[m.Variable] = included[m.Variable] || total.Stats[j].Count > 0
		}
	}
	parameters := []parameter{{Parameter: argo.Pressure, name: "pressure", label: "pressure", unit: "dbar"}}
	for _, sensor := range catalog.Sensors() {
		if included[sensor.Variable] {
			parameters = append(parameters, parameter{Parameter: sensor.Needs[0], name: sensor.Variable.Column(), label: sensor.Label, unit: sensor.Unit})
		}
	}
	return parameters, nil
}
