package dataloaders

import (
	"context"

	"floatchat/internal/argo"
	"floatchat/internal/browse"
)

// Source fetches relations for many keys at once. A key that does not exist has no entry in the result.
type Source interface {
	FloatsByWMO(ctx context.Context, wmos []string) (map[string]browse.Float, error)
	ProfilesOfFloats(ctx context.Context, wmos []string, window browse.Window) (map[string]*browse.Page[browse.Profile], error)
	MeasurementsOfProfiles(ctx context.Context, ids []argo.ID, sieve browse.Sieve, window browse.Window) (map[argo.ID]*browse.Page[browse.Measurement], error)
}

type (
	// FloatConnection is a page of floats.
	FloatConnection = browse.Page[*Float]
	// FloatEdge is a float with its cursor.
	FloatEdge = browse.Edge[*Float]
	// ProfileConnection is a page of profiles.
	ProfileConnection = browse.Page[*Profile]
	// ProfileEdge is a profile with its cursor.
	ProfileEdge = browse.Edge[*Profile]
	// MeasurementConnection is a page of measurements.
	MeasurementConnection = browse.Page[*Measurement]
	// MeasurementEdge is a measurement with its cursor.
	MeasurementEdge = browse.Edge[*Measurement]
)

// Float is a float that can load its profiles.
type Float struct {
	browse.Float
	profiles *loader[browse.Window, string, *ProfileConnection]
}

// Profile is a profile that can load its float and its measurements.
type Profile struct {
	browse.Profile
	float        *loader[struct{}, string, *Float]
	measurements *loader[measurementArgs, argo.ID, *MeasurementConnection]
}

// Measurement is a measurement with the profile that it was read from.
type Measurement struct {
	browse.Measurement
	Profile *Profile
}

type measurementArgs struct {
	sieve  browse.Sieve
	window browse.Window
}

// SiblingFloats returns a function that makes siblings of the floats that it is given.
// Give it all of them before any is asked for a relation.
func SiblingFloats(source Source) func(browse.Float) *Float {
	profiles := &loader[browse.Window, string, *ProfileConnection]{
		fetch: func(ctx context.Context, wmos []string, window browse.Window) (map[string]*ProfileConnection, error) {
			pages, err := source.ProfilesOfFloats(ctx, wmos, window)
			sibling := SiblingProfiles(source)
			return mapValues(pages, func(page *browse.Page[browse.Profile]) *ProfileConnection {
				return browse.MapPage(page, sibling)
			}), err
		},
	}
	return func(float browse.Float) *Float {
		profiles.keys = append(profiles.keys, float.WMO)
		return &Float{Float: float, profiles: profiles}
	}
}

// SiblingProfiles is SiblingFloats for profiles.
func SiblingProfiles(source Source) func(browse.Profile) *Profile {
	byID := map[argo.ID]*Profile{}
	float := &loader[struct{}, string, *Float]{
		fetch: func(ctx context.Context, wmos []string, _ struct{}) (map[string]*Float, error) {
			floats, err := source.FloatsByWMO(ctx, wmos)
			sibling := SiblingFloats(source)
			return mapValues(floats, func(float browse.Float) *Float { return sibling(float) }), err
		},
	}
	measurements := &loader[measurementArgs, argo.ID, *MeasurementConnection]{
		fetch: func(ctx context.Context, ids []argo.ID, args measurementArgs) (map[argo.ID]*MeasurementConnection, error) {
			pages, err := source.MeasurementsOfProfiles(ctx, ids, args.sieve, args.window)
			return mapValues(pages, func(page *browse.Page[browse.Measurement]) *MeasurementConnection {
				return attach(page, byID)
			}), err
		},
	}
	return func(profile browse.Profile) *Profile {
		id := profile.Key.ID()
		float.keys, measurements.keys = append(float.keys, profile.WMO()), append(measurements.keys, id)
		byID[id] = &Profile{Profile: profile, float: float, measurements: measurements}
		return byID[id]
	}
}

// Measurements joins a page of measurements to the profiles that they came from, which become siblings.
func Measurements(source Source, page *browse.Page[browse.Measurement], profiles map[argo.ID]browse.Profile) *MeasurementConnection {
	sibling := SiblingProfiles(source)
	return attach(page, mapValues(profiles, func(profile browse.Profile) *Profile { return sibling(profile) }))
}

func attach(page *browse.Page[browse.Measurement], profiles map[argo.ID]*Profile) *MeasurementConnection {
	return browse.MapPage(page, func(m browse.Measurement) *Measurement {
		return &Measurement{Measurement: m, Profile: profiles[m.ProfileID()]}
	})
}

// Profiles loads a page of the float's profiles.
func (f *Float) Profiles(ctx context.Context, first int, after string) (*ProfileConnection, error) {
	return f.profiles.load(ctx, f.WMO, browse.Window{First: first, After: after})
}

// Float loads the profile's float.
func (p *Profile) Float(ctx context.Context) (*Float, error) {
	return p.float.load(ctx, p.WMO(), struct{}{})
}

// Measurements loads a page of the profile's measurements.
func (p *Profile) Measurements(ctx context.Context, filter *browse.MeasurementFilter, first int, after string) (*MeasurementConnection, error) {
	sieve, err := filter.Sieve()
	if err != nil {
		return nil, err
	}
	return p.measurements.load(ctx, p.Key.ID(), measurementArgs{sieve, browse.Window{First: first, After: after}})
}

func mapValues[K comparable, V, W any](values map[K]V, change func(V) W) map[K]W {
	changed := make(map[K]W, len(values))
	for key, value := range values {
		changed[key] = change(value)
	}
	return changed
}
