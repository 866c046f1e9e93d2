package cli

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/gridfile"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/phrase"
)

const allGrids = "grids { name kind title stepDegrees bounds { west south east north } firstDay lastDay top bottom bytes }"

func gridSpan(g inventory.LoadedGrid) string {
	if g.Kind == grid.SST {
		return g.FirstDay.Format(time.DateOnly) + " to " + g.LastDay.Format(time.DateOnly)
	}
	return phrase.Plain(*g.Top) + " to " + phrase.Plain(*g.Bottom) + " m"
}

func gridRows(grids []inventory.LoadedGrid) [][]string {
	rows := [][]string{{"name", "holds", "cells", "span", "size"}}
	for _, g := range grids {
		cells := "one point"
		if g.StepDegrees > 0 {
			cells = phrase.Plain(g.StepDegrees) + "°, " + phrase.English.PlaceName(intent.Place{Box: &g.Bounds})
		}
		rows = append(rows, []string{g.Name, g.Title, cells, gridSpan(g), datasync.Size(int64(g.Bytes))})
	}
	return rows
}

// gridStatus returns the status's rows on SST and the atlas.
func gridStatus(grids []inventory.LoadedGrid) [][]string {
	var records, sheets []string
	for _, g := range grids {
		if g.Kind == grid.SST {
			records = append(records, g.Title+" ("+gridSpan(g)+")")
		} else {
			sheets = append(sheets, g.Name)
		}
	}
	return [][]string{{"SST:", cmp.Or(phrase.English.And(records), "none")}, {"Atlas:", cmp.Or(phrase.English.And(sheets), "none")}}
}

func (s *invocation) gridsCommand() *cobra.Command {
	command := &cobra.Command{Use: "grids", Short: "List or remove the loaded SST and World Ocean Atlas", Args: cobra.NoArgs}
	format := addFormatFlag(command, "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		return report(s, command, format, "{ result: inventory { "+allGrids+" } }", nil, func(all struct{ Grids []inventory.LoadedGrid }) {
			s.printList(gridRows(all.Grids), "No SST or atlas is loaded. Load their files with “floatchat ingest PATH”.")
		})
	}
	command.AddCommand(&cobra.Command{
		Use: "remove NAME...", Short: "Remove grids by name, in which * stands for anything", Args: cobra.MinimumNArgs(1),
		Example: "  floatchat grids remove oisst\n  floatchat grids remove 'woa23_*'",
		RunE: func(command *cobra.Command, names []string) error {
			var result struct {
				Removed    []inventory.LoadedGrid
				UserErrors []*fault.Error
			}
			const remove = "mutation($names: [String!]!) { result: removeGrids(names: $names) { removed { name } userErrors { code message suggestions } } }"
			if err := s.graphQL(command, remove, map[string]any{"names": names}, &result); err != nil {
				return err
			} else if len(result.UserErrors) > 0 {
				return result.UserErrors[0]
			}
			fmt.Fprintf(s.Stdout, "Removed %s.\n", phrase.English.And(phrase.Each(result.Removed, func(g inventory.LoadedGrid) string { return g.Name })))
			return nil
		},
	})
	return command
}

// seriesPosition reads ingest's --position, which is nil when it is not given.
// It takes one file, since different series at one position would cover each other.
func seriesPosition(text string, paths []string) (*geo.Point, error) {
	if text == "" {
		return nil, nil
	}
	if info, err := os.Stat(paths[0]); len(paths) > 1 || err == nil && info.IsDir() {
		return nil, fault.Invalid("--position places one file. Load each series on its own.")
	}
	position, err := gridfile.ParsePosition(text)
	if err != nil {
		return nil, fault.Invalid("In --position: %v.", err)
	}
	return &position, nil
}
