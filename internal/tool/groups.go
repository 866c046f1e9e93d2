package tool

import (
	"slices"
	"strings"

	"floatchat/internal/fault"
	"floatchat/internal/slicex"
)

// Choice is some of the groups. An empty one is all of them.
type Choice []Group

// Choose reads groups' names, between commas.
func Choose(names string) (choice Choice, err error) {
	for name := range strings.FieldsFuncSeq(strings.ToLower(names), func(r rune) bool { return r == ',' || r == ' ' }) {
		if !slices.Contains(Groups, Group(name)) {
			return nil, fault.Invalid("There is no group of tools %.40q. They are %s.", name, GroupNames())
		}
		choice = append(choice, Group(name))
	}
	return choice, nil
}

// GroupNames lists the groups, for a message.
func GroupNames() string {
	return strings.Join(slicex.Map(Groups, func(g Group) string { return string(g) }), ", ")
}

// Has reports whether a group is chosen.
func (c Choice) Has(g Group) bool { return len(c) == 0 || slices.Contains(c, g) }

func (c Choice) String() string {
	return strings.Join(slicex.Map(c, func(g Group) string { return string(g) }), ",")
}
