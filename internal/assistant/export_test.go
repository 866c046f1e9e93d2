package assistant

import "time"

func (a *Assistant) Expire(now time.Time) { a.expire(now) }
