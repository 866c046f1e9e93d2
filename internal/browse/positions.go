package browse

import (
	"context"
	"time"
)

// Positions holds the latest profile of each of some floats, as lists of one length. So laid out, 20,000 are quick to send.
type Positions struct {
	Simulated             bool
	WMOs, Profiles        []string
	Times                 []time.Time
	Latitudes, Longitudes []float64
	Estimated             []bool
}

// Positions returns where each float took the last of its profiles that pass the filter, which may be nil.
func (b *Browser) Positions(ctx context.Context, filter *ProfileFilter) (*Positions, error) {
	return look(ctx, b, func(ctx context.Context, v view) (*Positions, error) {
		selection, err := v.selection(ctx, filter)
		if err != nil {
			return nil, err
		}
		latest, err := v.LatestProfiles(ctx, selection)
		all := &Positions{Simulated: v.simulated}
		for _, p := range latest {
			all.WMOs, all.Profiles, all.Times = append(all.WMOs, p.WMO()), append(all.Profiles, p.ID()), append(all.Times, p.Time.Truncate(time.Second))
			all.Latitudes, all.Longitudes = append(all.Latitudes, p.Latitude), append(all.Longitudes, p.Longitude)
			all.Estimated = append(all.Estimated, p.PositionEstimated)
		}
		return all, err
	})
}
