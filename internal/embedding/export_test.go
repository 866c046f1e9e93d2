package embedding

import "time"

func init() { hubRetries.First = time.Millisecond }
