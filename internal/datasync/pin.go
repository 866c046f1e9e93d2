package datasync

import "context"

// Pin refuses what Run would, and returns a request that means the same to a Syncer with another default source.
func (s *Syncer) Pin(ctx context.Context, request Request) (Request, error) {
	records, err := s.requested(ctx, request)
	if err == nil && request.Selection != nil {
		request.Selection, request.Source = &records[0].Selection, records[0].Source
	}
	return request, err
}
