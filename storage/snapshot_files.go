package storage

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/columnar"
	"floatchat/internal/lake"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

const (
	levelsTable = "levels"
	// profilesInAFile makes files of levels of some hundreds of megabytes.
	profilesInAFile = 40_000
	// snapshotAtOnce is how many profiles' levels are in memory.
	snapshotAtOnce = 250
)

var presets = []argo.Quality{argo.Standard, argo.Research, argo.All}

// validColumn says whether a variable's value at a level passes a preset.
func validColumn(variable catalog.Variable, preset argo.Quality) string {
	return variable.Column() + "_" + strings.ToLower(string(preset))
}

// snapshotTable is partitioned by year, unless it is that of the floats.
type snapshotTable struct {
	name    string
	columns []columnar.Column
}

func (t snapshotTable) partitioned() bool { return t.name != "floats" }

// snapshotTables are the floats, the derived tables in their order, and the levels.
func snapshotTables() []snapshotTable {
	declared := func(definitions []string) []columnar.Column {
		return slicex.Map(definitions, func(definition string) columnar.Column {
			words := strings.Fields(definition)
			return columnar.Column{Name: words[0], Type: words[1]}
		})
	}
	tables := []snapshotTable{{"floats", declared([]string{"wmo BIGINT", "data_centre VARCHAR", "project VARCHAR", "platform_type VARCHAR"})}}
	for _, name := range derivedTableNames() {
		tables = append(tables, snapshotTable{name, declared(derivedColumns(name))})
	}
	levels := []string{"id BIGINT", "pressure REAL", "depth DOUBLE"}
	for _, variable := range query.StandardVariables {
		precision := " DOUBLE"
		if slices.Contains(catalog.Sensors(), variable.Entry()) { // Argo's files have no more.
			precision = " REAL"
		}
		levels = append(levels, variable.Column()+precision)
		for _, preset := range presets {
			levels = append(levels, validColumn(variable, preset)+" BOOLEAN")
		}
	}
	return append(tables, snapshotTable{levelsTable, declared(levels)})
}

// snapshotWriter writes the store as one transaction sees it.
type snapshotWriter struct {
	tx     *transaction
	files  lake.Lake
	record *lake.Snapshot
	report func(done, total int)
	done   int
}

func (w *snapshotWriter) write(ctx context.Context) error {
	var id argo.ID
	var month int
	byYear := map[int][]argo.ID{}
	err := w.tx.query(ctx, "SELECT id, month FROM profiles WHERE located ORDER BY id", nil, []any{&id, &month}, func() error {
		byYear[month/12], w.record.Profiles = append(byYear[month/12], id), w.record.Profiles+1
		return nil
	})
	if err != nil {
		return err
	}
	tables := snapshotTables()
	err = w.withFiles(ctx, tables[:1], "part-0.parquet", nil, func(files []*columnar.Writer) error {
		var wmo int64
		var centre, project, platform string
		return w.tx.query(ctx, "SELECT wmo, data_centre, project, platform_type FROM floats", nil, []any{&wmo, &centre, &project, &platform}, func() error {
			return files[0].Row(wmo, centre, project, platform)
		})
	})
	for year, ids := range byYear {
		for part := 0; part*profilesInAFile < len(ids) && err == nil; part++ {
			some := ids[part*profilesInAFile : min(len(ids), (part+1)*profilesInAFile)]
			err = w.withFiles(ctx, tables[1:], fmt.Sprintf("year=%d/part-%d.parquet", year, part), nil, func(files []*columnar.Writer) error {
				return w.addProfiles(ctx, some, files)
			})
		}
	}
	return err
}

// withFiles has fill write one file of each table, after those that are open already.
func (w *snapshotWriter) withFiles(ctx context.Context, tables []snapshotTable, name string, open []*columnar.Writer, fill func([]*columnar.Writer) error) error {
	if len(tables) == 0 {
		return fill(open)
	}
	table := tables[0]
	return w.files.Put(ctx, w.record.Name+"/"+table.name+"/"+name, func(file *os.File) error {
		writer := columnar.NewWriter(file, table.columns, w.record.Description())
		if err := w.withFiles(ctx, tables[1:], name, append(open, writer), fill); err != nil {
			return err
		}
		rows, err := writer.Close()
		size, unsized := file.Seek(0, 1)
		w.record.Rows[table.name], w.record.Bytes = w.record.Rows[table.name]+rows, w.record.Bytes+size
		return errors.Join(err, unsized)
	})
}

// addProfiles takes the files of the profiles, of each of the StandardVariables, and of the levels.
func (w *snapshotWriter) addProfiles(ctx context.Context, ids []argo.ID, files []*columnar.Writer) error {
	asValues := func(row []driver.Value) []any { return slicex.Map(row, func(value driver.Value) any { return value }) }
	for some := range slices.Chunk(ids, snapshotAtOnce) {
		profiles, err := w.tx.Profiles(ctx, some)
		if err != nil {
			return err
		}
		slices.SortFunc(profiles, func(a, b argo.Profile) int { return cmp.Compare(a.Main().ID(), b.Main().ID()) })
		for _, p := range parallel.Each(profiles, query.Derive) {
			w.record.Seconds += p.Profile.Main().Time.Unix()
			err = errors.Join(err, files[0].Row(asValues(profileRow(p, nil))...))
			for i, values := range p.Standard {
				if values != nil {
					err = errors.Join(err, files[1+i].Row(asValues(appendNumbers([]driver.Value{int64(p.Profile.Main().ID())}, values))...))
				}
			}
		}
		if err = errors.Join(err, addLevels(files[len(files)-1], parallel.Each(profiles, levelRowsOf))); err != nil {
			return err
		}
		w.done += len(some)
		w.report(w.done, w.record.Profiles)
	}
	return nil
}

// levelRows are one profile's levels that have a value under some preset.
type levelRows struct {
	id              argo.ID
	pressure, depth []float64
	// values and valid follow the StandardVariables, and are nil for one that the profile lacks. valid has a bit for each preset.
	values [][]float64
	valid  [][]uint8
}

// levelRowsOf gives each pressure a row. Where a file repeats one, the presets may pick different values, which then take a row each.
func levelRowsOf(profile argo.Profile) *levelRows {
	count := len(query.StandardVariables)
	r := &levelRows{id: profile.Main().ID(), values: make([][]float64, count), valid: make([][]uint8, count)}
	rowsAt := map[float64][]int{}
	for bit, preset := range presets {
		evaluator := query.NewEvaluator(profile, query.Policy{Policy: argo.Policy{Quality: preset}})
		for v, variable := range query.StandardVariables {
			series := evaluator.Series(variable)
			for level, value := range series.Value {
				pressure := series.Pressure[level]
				rows := rowsAt[pressure]
				at := slices.IndexFunc(rows, func(row int) bool { return row >= len(r.valid[v]) || r.valid[v][row] == 0 || r.values[v][row] == value })
				if at < 0 {
					at, rows = len(rows), append(rows, len(r.pressure))
					rowsAt[pressure], r.pressure, r.depth = rows, append(r.pressure, pressure), append(r.depth, series.Depth[level])
				}
				for len(r.valid[v]) <= rows[at] {
					r.values[v], r.valid[v] = append(r.values[v], math.NaN()), append(r.valid[v], 0)
				}
				r.values[v][rows[at]] = value
				r.valid[v][rows[at]] |= 1 << bit
			}
		}
	}
	return r
}

func addLevels(file *columnar.Writer, profiles []*levelRows) error {
	const placeColumns = 3
	total := 0
	for _, p := range profiles {
		for row := range p.pressure {
			file.Column(0).Int(int64(p.id))
			file.Column(1).Number(p.pressure[row])
			file.Column(2).Number(p.depth[row])
		}
		total += len(p.pressure)
	}
	parallel.Each(query.StandardVariables, func(variable catalog.Variable) (none struct{}) {
		v := slices.Index(query.StandardVariables, variable)
		first := placeColumns + v*(1+len(presets))
		for _, p := range profiles {
			for row := range p.pressure {
				value, valid := math.NaN(), uint8(0)
				if row < len(p.valid[v]) {
					value, valid = p.values[v][row], p.valid[v][row]
				}
				file.Column(first).Number(value)
				for bit := range presets {
					file.Column(first + 1 + bit).Bool(valid>>bit&1 == 1)
				}
			}
		}
		return none
	})
	return file.EndRows(total)
}
