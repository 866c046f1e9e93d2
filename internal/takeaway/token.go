package takeaway

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"sync"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/intent"
)

// Token is an Intent and a clock, as a part of a URL. The server keeps nothing for it, so it outlives runs and restarts.
// It is its version, then the clock and the Intent's JSON on a line each, in zlib's format and then in base64.
// zlib has a checksum, so that a mistyped URL is refused rather than answered for another Intent.
type Token string

const tokenVersion = "1"

// dictionary makes a usual token half as long. Saved URLs depend on each byte of it: a change needs a new tokenVersion.
const dictionary = `"chartStyle":{"title":"exclude":{"method":{"conditions":[{"variable":"operator":"GT","value":` +
	`"line":{"points":[{"near":{"latitude":,"longitude":,"radiusKm":300},"label":"box":{"west":,"south":,"east":,"north":` +
	`"floats":["order":{"by":"VALUE","descending":true},"limit":"groupBy":["MONTH"],"months":["chart":"TIME_SERIES"` +
	`{"subject":"FLOATS"{"subject":"PROFILES","statistic":"COUNT","SALINITY","OXYGEN","MIXED_LAYER_DEPTH" Ocean"Bay of Bengal"` + "Z\n" +
	`{"subject":"MEASUREMENTS","variables":["TEMPERATURE"],"statistic":"MEAN","places":[{"region":"Arabian Sea"}],` +
	`"periods":[{"start":"2020-01-01T00:00:00Z","end":"2021-01-01T00:00:00Z"}],"depths":[{"min":0,"max":0,"unit":"METRES"}],` +
	`"quality":"STANDARD","chart":"PROFILE"}`

// deflaters spares each answer the megabyte that a new one takes.
var deflaters = sync.Pool{New: func() any {
	deflater, _ := zlib.NewWriterLevelDict(nil, zlib.DefaultCompression, []byte(dictionary)) // It refuses only an unknown level.
	return deflater
}}

// NewToken returns the token of a valid Intent.
func NewToken(in intent.Intent, now time.Time) Token {
	encoded, _ := json.Marshal(in) // A valid Intent has only finite numbers.
	var packed bytes.Buffer
	deflater := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(&packed)
	_, _ = deflater.Write(append([]byte(timestamp(now)+"\n"), encoded...))
	_ = deflater.Close()
	return Token(tokenVersion + base64.RawURLEncoding.EncodeToString(packed.Bytes()))
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

// Open returns what a token holds, or an INVALID_INPUT error.
func (t Token) Open() (intent.Intent, time.Time, error) {
	packed, known := strings.CutPrefix(string(t), tokenVersion)
	text, err := inflate(packed)
	clock, encoded, _ := bytes.Cut(text, []byte("\n"))
	now, badClock := time.Parse(time.RFC3339, string(clock))
	if !known || err != nil || badClock != nil {
		return intent.Intent{}, now, fault.Invalid("The URL is cut short or damaged, or comes from a newer FloatChat.").Suggest("Ask the question again, and copy the whole URL.")
	}
	in, err := intent.Decode(encoded)
	return in, now, err
}

// inflate stops at a length that intent.Decode refuses.
func inflate(packed string) ([]byte, error) {
	inflater, err := zlib.NewReaderDict(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)), []byte(dictionary))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(inflater, int64(len(time.RFC3339Nano))+2+intent.MaxJSONBytes))
}
