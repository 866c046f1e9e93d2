package journal

// Position is a Version as every process that shares the store names it.
type Position struct {
	// Lineage is new whenever numbers may be given out again, as after a restore.
	Lineage string
	Number  int64
}

// PositionOf returns false for a store that is not shared, and for a version of an earlier lineage.
func (j *Journal) PositionOf(version Version) (Position, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return Position{j.origin.Lineage, j.origin.Number + int64(version-j.atOrigin)}, j.origin.Lineage != "" && version >= j.atOrigin //nolint:gosec // Versions never get near the sign bit.
}

// VersionOf returns false for a position that this journal has not passed through.
func (j *Journal) VersionOf(p Position) (Version, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	version := j.atOrigin + Version(p.Number-j.origin.Number) //nolint:gosec // It is used only when the difference is not negative.
	return version, p.Lineage != "" && p.Lineage == j.origin.Lineage && p.Number >= j.origin.Number && version <= j.version
}

// Join takes up a shared store at a position that does not follow from the last, so everything counts as changed.
// Each Commit then stands for the next number. Calls must take turns with those of Commit.
func (j *Journal) Join(p Position) {
	_ = j.Commit(&Change{Everything: true}, func() error {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.origin, j.atOrigin = p, j.version+1
		return nil
	})
}
