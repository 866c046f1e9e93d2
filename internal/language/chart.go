package language

import "floatchat/internal/intent"

type (
	chart intent.ChartKind
	// track is where a float has been.
	track struct{}
	// export is a wish for a file, perhaps of one kind, or for the code that gives the answer.
	export struct{ extension, code string }
)

// anyMap is a map of values, of tracks or of positions, as the rest of the question says.
const anyMap = chart("MAP")

const pictureWord = "(plot+s | diagram+s | chart+s | graph+s | curve+s)"

var chartTerms = []term{
	{"vertical [structure | distribution] | vertically | (with | $versus | over | as a function of) (depth | pressure) | depth wise | depthwise | " +
		"(through | throughout | down) the water column | profile " + pictureWord + " | as (you | we | one) (go+es (down | deeper) | descend+s) | the (deeper | further down | lower) (you | we | one | it) (go+es | get+s) | as (it | you) get+s deeper | going (down | deeper) | [from] (top | surface) to bottom | as depth increases | with increasing depth | from top to bottom | depth dependence", chart(intent.ProfileChart)},
	{"depth profile", rewording{words: "vertical profile"}},
	{"depth profiles", rewording{words: "vertical profiles"}},
	{"(t [/] s | ts | theta [/] s | (temperature | temp) [/] salinity) (scatter | scatterplot | space | " + pictureWord + ") | ts | t s", chart(intent.TSDiagram)},
	{"(hovmoller | hovmoeller | hovmuller) | (depth time | time depth) [section+s | heatmap | contour] | (with | by | over | through | across | in | $versus) [both] (depth and time | time and depth) | (depth $versus time | time $versus depth) | time section", chart(intent.Hovmoller)},
	{"[vertical | cross] section+s | transect+s", chart(intent.Section)},
	{"heatmap+s | heat map+s | contour [map]", chart(intent.Heatmap)},
	{"[spatial | geographic | geographical | horizontal] map+s | mapped | (spatial | geographic | geographical | horizontal) (distribution | pattern+s | variation+s) | spatially", anyMap},
	{"position map", chart(intent.PositionMap)},
	{"time series | timeseries | line " + pictureWord, chart(intent.TimeSeries)},
	{"histogram+s | [frequency] distribution+s | distributed", chart(intent.Histogram)},
	{"scatter | scatterplot+s", chart(intent.Scatter)},
	{"bar " + pictureWord + " | bars", chart(intent.Bars)},
	{"track+s | trajectory | trajectories | path+s | route+s | journey | voyage | trail | drift+s | drifted | drifting | travel+s | travelled | traveled | move | moved | movement+s | wander+ed", track{}},

	{"export | download", export{}},
	{"csv | spreadsheet | excel | xlsx", export{extension: "csv"}},
	{"ascii", export{extension: "txt"}},
	{"json", export{extension: "json"}},
	{"geojson", export{extension: "geojson"}},
	{"parquet", export{extension: "parquet"}},
	{"netcdf", export{extension: "nc"}},
	{"python [code | script] (for | behind) | in python", export{code: "python"}},
	{"sql [code | query] (for | behind)", export{code: "sql"}},
	{"graphql [code | query | request] (for | behind)", export{code: "graphql"}},
}
