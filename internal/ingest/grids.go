package ingest

import (
	"floatchat/internal/argo"
	"floatchat/internal/gridfile"
)

// keepGrids takes what a file of SST or of the atlas holds. Such a file has no profiles.
func (f *readFile) keepGrids(file *gridfile.File, err error) (*argo.File, error) {
	if err != nil {
		return nil, err
	}
	f.grids = file.Parts
	for _, part := range file.Parts {
		f.result.Grids = append(f.result.Grids, part.Name)
	}
	return &argo.File{Notices: file.Notices}, nil
}
