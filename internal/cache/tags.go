package cache

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"floatchat/internal/fault"
)

// Tags names what an entry is about: its kind, and its Intent's variables, regions and floats.
func (e Entry) Tags() []string {
	tags := []string{"kind:" + e.Kind}
	for _, variable := range e.Of.UsedVariables() {
		tags = append(tags, "variable:"+string(variable))
	}
	for _, place := range e.Of.Places {
		if place.Region != "" {
			tags = append(tags, "region:"+place.Region)
		}
	}
	for _, float := range e.Of.Floats {
		tags = append(tags, "float:"+float)
	}
	return tags
}

// Listed is an entry as a look-up gives it.
type Listed struct {
	Entry
	Expires time.Time
	key     string
}

// Tagged returns the entries that have a tag, in any case, or every one for "all". It counts as no use of them.
func (c *Cache) Tagged(tag string) (found []Listed, err error) {
	kind, value, _ := strings.Cut(strings.ToLower(tag), ":")
	kind, value = strings.TrimSpace(kind), strings.TrimSpace(value)
	all := kind == "all" && value == ""
	if !all && (value == "" || !slices.Contains([]string{"kind", "variable", "region", "float"}, kind)) {
		return nil, fault.Invalid("A tag is all, or kind, variable, region or float with a colon and a value.").Suggest("region:Arabian Sea")
	}
	if c == nil {
		return nil, nil
	}
	for key, s := range c.entries.All() {
		entry, held := c.entries.GetEntryQuietly(key)
		stale, _ := c.journal.Touched(s.version(), s.Extent)
		if held && !stale && (all || slices.ContainsFunc(s.Tags(), func(t string) bool { return strings.EqualFold(t, kind+":"+value) })) {
			found = append(found, Listed{s.Entry, entry.ExpiresAt(), key})
		}
	}
	slices.SortFunc(found, func(a, b Listed) int { return cmp.Compare(a.key, b.key) })
	return found, nil
}

// Invalidate drops what Tagged gives, and counts it.
func (c *Cache) Invalidate(tag string) (int, error) {
	found, err := c.Tagged(tag)
	for _, entry := range found {
		c.entries.Invalidate(entry.key)
	}
	return len(found), err
}

// Statistics count each look for a result, a chart or a set of values. An answer takes several.
type Statistics struct {
	Entries  int    `json:"entries"`
	Bytes    int    `json:"bytes"`
	MaxBytes uint64 `json:"maxBytes"`
	Hits     uint64 `json:"hits"`
	Misses   uint64 `json:"misses"`
}

// Statistics says what the cache holds, and how it has been used.
func (c *Cache) Statistics() (s Statistics) {
	if c == nil {
		return s
	}
	held, _ := c.Tagged("all")
	for _, entry := range held {
		s.Bytes += entry.Bytes
	}
	s.Entries, s.MaxBytes, s.Hits, s.Misses = len(held), c.entries.GetMaximum(), c.hits.Load(), c.misses.Load()
	return s
}
