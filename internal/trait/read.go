package trait

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"floatchat/internal/embedding"
	"floatchat/internal/fault"
)

const (
	// leastCosine is how near a trait must be to a clause to be offered for it.
	leastCosine = 0.45
	mostOffers  = 3
)

// Reader reads free descriptions. It is safe for concurrent use.
type Reader struct {
	// Models may be nil, or have none: the traits' own words are then all that is read.
	Models *embedding.Holder

	mu sync.Mutex
	// vectors follow the entries, with one for each wording, from the model of that name.
	vectors [][][]float32
	model   string
}

// Reading is what a description means.
type Reading struct {
	// Traits are those that it names in their own words.
	Traits []Trait
	// Unknown are its other clauses. A sentence model puts opposites close together, so what it makes of them is only offered.
	Unknown []string
	// Offers are whole readings, the likeliest first.
	Offers [][]Trait
}

var (
	word       = regexp.MustCompile(`[\p{L}\p{M}\p{N}']+|,`)
	separators = regexp.MustCompile(`[,;，、；和且及]|\b(?:and|with|but|plus|(?:lying |sitting )?(?:over|above|atop|on top of))\b`)
	negations  = regexp.MustCompile(`\b(?:no|not|non|never|without|neither|nor|or|except|lack\w*)\b|n't|[不没沒无無非或]|नहीं|बिना`)
)

// Read reads a description. One that it can offer nothing for gives a QUERY_AMBIGUOUS error: no part is dropped.
func (r *Reader) Read(ctx context.Context, description string) (reading Reading, err error) {
	description = strings.ToLower(description)
	if traits, whole := scanAll(description); whole {
		return Reading{Traits: traits}, nil
	}
	if negations.MatchString(description) {
		return reading, fault.New(fault.QueryAmbiguous, "A description says what every profile has, so it cannot hold “not” or “or”. %s", choices())
	}
	clauses := separators.Split(description, -1)
	for i, clause := range clauses {
		if clause = strings.TrimSpace(clause); clause == "" {
			continue
		}
		// An adjective alone shares the next noun, as in "a shallow, abrupt thermocline", or is about the water.
		if len(word.FindAllString(clause, -1)) == 1 && isLatin(clause) {
			clause += " " + cmp.Or(firstNoun(strings.Join(clauses[i:], " ")), "water")
		}
		if named, whole := scanAll(clause); whole {
			reading.Traits = append(reading.Traits, named...)
		} else {
			reading.Unknown = append(reading.Unknown, clause)
		}
	}
	switch {
	case len(reading.Unknown) > 0:
		reading.Offers, err = r.offers(ctx, reading)
	case len(reading.Traits) == 0:
		err = fault.New(fault.QueryAmbiguous, "The description names nothing. %s", choices())
	}
	return reading, err
}

func isLatin(text string) bool { return text[0] < 0x80 }

func scanAll(text string) (traits []Trait, whole bool) {
	words := word.FindAllString(text, -1)
	for len(words) > 0 && slices.Contains(links, words[0]) {
		words = words[1:]
	}
	traits, length := Scan(words)
	return traits, length > 0 && length == len(words)
}

func firstNoun(text string) string {
	for words := word.FindAllString(text, -1); len(words) > 0; words = words[1:] {
		if _, length := nounAt(words); length > 0 {
			return strings.Join(words[:length], " ")
		}
	}
	return ""
}

func choices() string {
	var labels []string
	for _, e := range entries {
		labels = append(labels, e.Label)
	}
	return "Profiles can be found by: " + strings.Join(labels, ", ") + "."
}

type candidate struct {
	Trait
	cosine float64
}

// offers gives each unknown clause its nearest trait, and then changes one at a time, where that costs least.
func (r *Reader) offers(ctx context.Context, reading Reading) ([][]Trait, error) {
	model, err := r.Models.Model()
	if err != nil {
		return nil, err
	}
	if model == nil {
		return nil, fault.New(fault.QueryAmbiguous, "I do not know “%s”. %s %s", reading.Unknown[0], choices(), r.Models.Status().Note)
	}
	known, err := r.embedded(ctx, model)
	if err != nil {
		return nil, err
	}
	asked, err := model.Queries(ctx, reading.Unknown)
	if err != nil {
		return nil, err
	}
	type change struct {
		at   int
		to   Trait
		loss float64
	}
	var changes []change
	likeliest := slices.Clone(reading.Traits)
	for i, vector := range asked {
		near := nearest(vector, known)
		if len(near) == 0 {
			return nil, fault.New(fault.QueryAmbiguous, "I cannot tell what “%s” means. %s", reading.Unknown[i], choices())
		}
		for _, other := range near[1:] {
			changes = append(changes, change{len(likeliest), other.Trait, near[0].cosine - other.cosine})
		}
		likeliest = append(likeliest, near[0].Trait)
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.loss, b.loss) })
	offers := [][]Trait{likeliest}
	for _, c := range changes[:min(len(changes), mostOffers-1)] {
		offers = append(offers, slices.Replace(slices.Clone(likeliest), c.at, c.at+1, c.to))
	}
	return offers, nil
}

func nearest(vector []float32, known [][][]float32) (near []candidate) {
	for i, wordings := range known {
		c := candidate{Trait: entries[i].Trait}
		for _, wording := range wordings {
			c.cosine = max(c.cosine, embedding.Cosine(vector, wording))
		}
		if c.cosine >= leastCosine {
			near = append(near, c)
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(b.cosine, a.cosine) })
	return near
}

// embedded embeds each wording once for a model, however many profiles it describes.
func (r *Reader) embedded(ctx context.Context, model embedding.Model) ([][][]float32, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.model == model.Name() {
		return r.vectors, nil
	}
	var vectors [][][]float32
	for _, e := range entries {
		own, err := model.Passages(ctx, append(strings.Split(wordings[e.Trait], "; "), e.Label))
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, own)
	}
	r.vectors, r.model = vectors, model.Name()
	return vectors, nil
}

// wordings are other ways to say each trait, which give a sentence model more to go on than its label.
var wordings = map[Trait]string{
	WarmSurface:              "hot water at the top; high sea surface temperature; tropical warmth",
	ColdSurface:              "freezing water at the top; low sea surface temperature; polar cold",
	FreshSurface:             "low salinity at the top; diluted by rain or rivers; a freshwater lens",
	SaltySurface:             "high salinity at the top; very salty from evaporation",
	SharpThermocline:         "a sudden, steep thermocline; temperature falls quickly with depth; strong thermal stratification",
	WeakThermocline:          "a smooth, gentle thermocline; temperature changes slowly with depth; weak thermal stratification",
	ShallowThermocline:       "a thermocline close to the surface",
	DeepThermocline:          "a thermocline far below the surface",
	ShallowMixedLayer:        "a thin mixed layer; very little mixing",
	DeepMixedLayer:           "mixed to a great depth; deep convection",
	ThickBarrierLayer:        "a well developed barrier layer; a salinity barrier",
	StrongOxygenMinimum:      "very low oxygen; hypoxic water; a dead zone",
	WeakOxygenMinimum:        "high oxygen at every depth; well ventilated water",
	StrongChlorophyllMaximum: "high chlorophyll; a phytoplankton bloom",
	WeakChlorophyllMaximum:   "low chlorophyll; clear, oligotrophic water",
	HighHeatPotential:        "enough heat to strengthen a cyclone; high upper-ocean heat content",
}
