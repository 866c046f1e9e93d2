package linefile

import (
	"iter"
	"math"
	"slices"
	"strings"

	"floatchat/internal/fault"
	"floatchat/internal/geo"
)

const nameTheColumns = "Put a first row above the positions that names the columns, as latitude,longitude."

// pair is the two angles of a row.
type pair struct {
	row
	first, second angle
}

// readBare reads a table that has no header. Each row has two angles with hemispheres, or else just two numbers.
func readBare(rows iter.Seq[row]) ([]geo.Point, error) {
	var pairs []pair
	var stray *row // the last row that is no position, since the last that is
	for r := range rows {
		if r.Aside() {
			continue
		}
		angles := anglesOf(r)
		if len(angles) != 2 {
			if len(angles) > 2 && len(pairs) == 0 && stray != nil && len(stray.Cells) == len(r.Cells) {
				return nil, r.refuse("has %d numbers, and nothing says which are the position.", len(angles)).Suggest(nameTheColumns)
			}
			stray = &r
			continue
		}
		if stray != nil && (len(pairs) > 0 || resembles(*stray, r)) {
			return nil, stray.refuse("is not a position, as the lines beside it are.")
		}
		if len(pairs) > 0 && len(r.Cells) != len(pairs[0].Cells) && angles[0].hemisphere == "" {
			return nil, r.refuse("has %d cells, and line %d has %d.", len(r.Cells), pairs[0].Line, len(pairs[0].Cells)).Suggest(nameTheColumns)
		}
		pairs, stray = append(pairs, pair{r, angles[0], angles[1]}), nil
	}
	if len(pairs) > 0 && stray != nil && resembles(*stray, pairs[0].row) {
		return nil, stray.refuse("is not a position, as the lines beside it are.")
	}
	return order(pairs)
}

// resembles tells a mistyped position from a title or a footer.
func resembles(stray, sound row) bool {
	return len(stray.Cells) == len(sound.Cells) && slices.ContainsFunc(stray.Cells, isAngle)
}

// anglesOf returns a row's latitude and longitude if their hemispheres say which they are, and else all its numbers.
func anglesOf(r row) []angle {
	var all, latitudes, longitudes []angle
	tenths := slices.Contains(r.Cells, "BEST") // as in ATCF's best tracks
	for column, cell := range r.Cells {
		a, ok := angleAt(r.Cells, column)
		if !ok && cell != "" && strings.Trim(cell, "0123456789 ") == "" { // Numbers that the wrong separator has cut up.
			return nil
		}
		if tenths && !strings.Contains(cell, ".") {
			a.degrees /= 10
		}
		switch {
		case !ok:
			continue
		case a.hemisphere == "N" || a.hemisphere == "S":
			latitudes = append(latitudes, a)
		case a.hemisphere != "":
			longitudes = append(longitudes, a)
		}
		all = append(all, a)
	}
	if len(latitudes) == 1 && len(longitudes) == 1 {
		return []angle{latitudes[0], longitudes[0]}
	}
	return all
}

// order settles which number is the latitude: by a hemisphere or a value past 90, or else by which way is a track at sea.
func order(pairs []pair) ([]geo.Point, error) {
	read := func(swapped bool) (points []geo.Point, err error) {
		for _, p := range pairs {
			if swapped {
				p.first, p.second = p.second, p.first
			}
			point, err := p.position(p.first, p.second)
			if err != nil {
				return nil, err
			}
			points = append(points, point)
		}
		return points, nil
	}
	usual, notUsual := read(false)
	swapped, notSwapped := read(true)
	switch {
	case len(pairs) == 0 || notSwapped != nil:
		return usual, notUsual
	case notUsual != nil && atSea(swapped): // On land, it is more likely a mistyped latitude.
		return swapped, nil
	case notUsual != nil:
		return nil, notUsual
	case atSea(usual) && !atSea(swapped):
		return usual, nil
	}
	return nil, fault.Invalid("The file has no header, and %g, %g could be a latitude and a longitude in either order.", pairs[0].first.degrees, pairs[0].second.degrees).Suggest(nameTheColumns)
}

// atSea reports whether most of a track lies in the seas between the polar circles.
func atSea(points []geo.Point) bool {
	const polarCircle, tested = 66.5, 100
	balance := 0
	for i := 0; i < len(points); i += 1 + len(points)/tested {
		if p := points[i]; math.Abs(p.Latitude) < polarCircle && geo.InSea(p.Latitude, p.Longitude) {
			balance++
		} else {
			balance--
		}
	}
	return balance >= 0
}
