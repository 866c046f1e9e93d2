package work

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"floatchat/internal/fault"
	"floatchat/internal/gdac"
)

// Sources is where the operator lets a sync fetch from.
type Sources struct {
	// Default is a name, an address or a folder.
	Default string
	// Mirrors holds addresses and folders, by names in lower case.
	Mirrors map[string]string
}

// Names returns the public sources and then the mirrors.
func (s Sources) Names() []string {
	mirrors := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Mirrors)), func(name string) bool { return slices.Contains(gdac.SourceNames, name) })
	return slices.Concat(gdac.SourceNames, mirrors)
}

// Resolve replaces a mirror's name by its address or folder, and leaves any other source as it is.
func (s Sources) Resolve(source string) string {
	return cmp.Or(s.Mirrors[strings.ToLower(strings.TrimSpace(source))], source)
}

// named returns a name as Names has it, or "" for anything else.
func (s Sources) named(source string) string {
	if name := strings.ToLower(strings.TrimSpace(source)); slices.Contains(s.Names(), name) {
		return name
	}
	return ""
}

// choose resolves a network client's choice, which must not lead the server to a host or a folder of the client's own.
func (s Sources) choose(source string) (string, error) {
	if source != "" && s.named(source) == "" {
		return "", fault.Invalid("The source must be one of %s.", strings.Join(s.Names(), ", ")).
			Suggest("Give an address or a folder to floatchat sync --source, or name it as a mirror in the configuration.")
	}
	return s.Resolve(source), nil
}
