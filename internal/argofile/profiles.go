package argofile

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"floatchat/internal/argo"
)

// The limits on a file's dimensions. The largest real files have a few thousand entries,
// some ten thousand levels, and under a hundred parameters.
const (
	maxEntries    = 100_000
	maxLevels     = 1_000_000
	maxParameters = 256
)

// entry is one row along N_PROF, and the copy that it becomes.
type entry struct {
	*argo.Copy
	row int
}

func (r *reader) profileFile(kind argo.Kind) *argo.File {
	r.require("PLATFORM_NUMBER", "CYCLE_NUMBER", "DIRECTION", "JULD", "JULD_QC", "LATITUDE", "LONGITUDE", "POSITION_QC", "PRES")
	if r.err != nil {
		return nil
	}
	grid := r.grid()
	if r.err != nil {
		return nil
	}
	modes := r.modes(kind, grid.rows)
	if r.err != nil {
		return nil
	}
	entries := r.entries(kind, modes, grid.rows)
	for _, parameter := range modes.parameters {
		grid.addChannels(entries, parameter, modes)
	}
	file := &argo.File{Copies: make([]*argo.Copy, len(entries)), Floats: r.floatsOf(entries, grid.rows)}
	for i, e := range entries {
		padChannels(&e.Levels)
		file.Copies[i] = e.Copy
	}
	return file
}

// entries chooses one primary entry for each profile, and leaves a notice of each that is unusable.
func (r *reader) entries(kind argo.Kind, modes modeTable, count int) (entries []entry) {
	floats, cycles, directions := r.texts("PLATFORM_NUMBER", count), r.numbers("CYCLE_NUMBER", count), r.letters("DIRECTION", count)
	schemes, centres := r.texts("VERTICAL_SAMPLING_SCHEME", count), r.texts("DATA_CENTRE", count)
	fixes, updated := r.fixes(count), r.date("DATE_UPDATE")
	seen, chosen := map[argo.Key]bool{}, map[argo.Key]int{}
	var firstFault error
	for row := range count {
		key, err := keyOf(floats[row], cycles[row], directions[row])
		primary := isPrimary(schemes[row]) || schemes[row] == "" && (err != nil || !seen[key])
		seen[key] = true
		if !primary {
			continue
		}
		edition := argo.Edition{Mode: modes.ofEntry(row), Updated: updated, FileName: r.name}
		if err == nil && !knownMode(edition.Mode) {
			err = fmt.Errorf("the data mode of float %s, cycle %d is %q, not R, A or D", key.Float, key.Cycle, byte(edition.Mode))
		}
		if err != nil {
			r.notice("entry %d is left out: %v", row+1, err)
			if firstFault == nil {
				firstFault = err
			}
			continue
		}
		e := entry{&argo.Copy{Key: key, Fix: fixes[row], Edition: edition, Kind: kind, DataCentre: known(centres[row])}, row}
		if rival, taken := chosen[key]; !taken {
			chosen[key] = len(entries)
			entries = append(entries, e)
		} else if edition.Beats(entries[rival].Edition) {
			entries[rival] = e
		}
	}
	switch {
	case len(entries) > 0:
	case firstFault != nil:
		r.fail(fmt.Errorf("the file holds no usable profile: %w", firstFault))
	default:
		r.fail(&Unused{unusedSecondary})
	}
	return entries
}

func isPrimary(scheme string) bool {
	const primary = "Primary"
	return len(scheme) >= len(primary) && strings.EqualFold(scheme[:len(primary)], primary)
}

func keyOf(float string, cycle float64, direction byte) (argo.Key, error) {
	switch {
	case float == "":
		return argo.Key{}, errors.New("the float number is missing")
	case !argo.ValidWMO(float):
		return argo.Key{}, fmt.Errorf("%.16q is not a float's number", float)
	case math.IsNaN(cycle):
		return argo.Key{}, fmt.Errorf("the cycle number of float %s is missing", float)
	case cycle < 0 || cycle > argo.MaxCycle || cycle != math.Trunc(cycle):
		return argo.Key{}, fmt.Errorf("float %s cannot have the cycle number %v", float, cycle)
	case direction == 'A':
		return argo.Key{Float: float, Cycle: int(cycle), Direction: argo.Ascending}, nil
	case direction == 'D':
		return argo.Key{Float: float, Cycle: int(cycle), Direction: argo.Descending}, nil
	}
	return argo.Key{}, fmt.Errorf("the direction of float %s, cycle %v is %q, not A or D", float, cycle, direction)
}
