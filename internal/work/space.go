package work

import (
	"math"

	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
	"floatchat/internal/user"
)

// Space is the bytes of disk that exports may hold until they expire: each user's, and everyone's together.
type Space struct{ Each, All int64 }

// DefaultExportSpace is the usual Space.
var DefaultExportSpace = Space{Each: 5e9, All: 20e9}

// left returns what a user's next export may take, and the error for taking more. The disk is the local user's own.
func (s Space) left(owner string, kept []jobs.Job) (room int64, full error) {
	if owner == user.Local.ID {
		return math.MaxInt64, nil
	}
	var own, all int64
	for _, job := range kept {
		if job.Owner != user.Local.ID {
			all += job.Progress.Bytes
		}
		if job.Owner == owner {
			own += job.Progress.Bytes
		}
	}
	refusal := fault.New(fault.RateLimitExceeded, "Your exports may take %s of disk together, and this one does not fit beside the %s of your earlier ones.", datasync.Size(s.Each), datasync.Size(own))
	if s.All-all < s.Each-own {
		refusal = fault.New(fault.RateLimitExceeded, "This server keeps %s of exports, and this one does not fit beside those that it has.", datasync.Size(s.All))
	}
	return min(s.Each-own, s.All-all), refusal.Suggest("Export less, download the answer's URL directly, or wait for earlier exports to expire.")
}
