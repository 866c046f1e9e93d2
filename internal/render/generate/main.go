// Command generate rebuilds package render's table of land from Natural Earth, as the npm package world-atlas has it.
// Run it with "go generate ./internal/render", once the app's packages are installed.
package main

import (
	"encoding/binary"
	"encoding/json"
	"log"
	"math"
	"os"
	"slices"
)

const source = "../../frontend/node_modules/world-atlas/land-50m.json"

// topology is as much of TopoJSON as the file needs.
type topology struct {
	Transform struct{ Scale, Translate [2]float64 }
	// Arcs are runs of steps on a grid.
	Arcs    [][][2]float64
	Objects struct {
		Land struct {
			// Each geometry is polygons, of rings, of the numbers of arcs. The complement of a number is that arc backwards.
			Geometries []struct{ Arcs [][][]int }
		}
	}
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	file, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	var atlas topology
	if err := json.Unmarshal(file, &atlas); err != nil {
		return err
	}
	var table []byte
	var last [2]int64
	for _, geometry := range atlas.Objects.Land.Geometries {
		for _, arcs := range slices.Concat(geometry.Arcs...) {
			ring := unwrapped(atlas.ring(arcs))
			table = binary.AppendVarint(table, int64(len(ring)))
			for _, corner := range ring {
				for i, degrees := range corner {
					hundredths := int64(math.Round(100 * degrees))
					table, last[i] = binary.AppendVarint(table, hundredths-last[i]), hundredths
				}
			}
		}
	}
	return os.WriteFile("land.bin", table, 0o600)
}

func (t topology) ring(arcs []int) (ring [][2]float64) {
	for _, number := range arcs {
		corners, at := slices.Clone(t.Arcs[max(number, ^number)]), t.Transform.Translate
		for i, step := range corners {
			at = [2]float64{at[0] + step[0]*t.Transform.Scale[0], at[1] + step[1]*t.Transform.Scale[1]}
			corners[i] = at
		}
		if number < 0 {
			slices.Reverse(corners)
		}
		ring = append(ring, corners...)
	}
	return ring
}

// unwrapped runs a ring on past 180°, where a jump to −180° would draw a stripe across the map.
func unwrapped(ring [][2]float64) [][2]float64 {
	for i := 1; i < len(ring); i++ {
		ring[i][0] += 360 * math.Round((ring[i-1][0]-ring[i][0])/360)
	}
	// Only Antarctica goes right round the Earth. It closes through the pole.
	if first, last := ring[0], ring[len(ring)-1]; math.Abs(last[0]-first[0]) > 180 {
		ring = append(ring, [2]float64{last[0], -90}, [2]float64{first[0], -90}, first)
	}
	return ring
}
