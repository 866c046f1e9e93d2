package answer

// Download is a file of an answer's data.
type Download struct {
	Content DownloadContent `json:"content"`
	Format  DownloadFormat  `json:"format"`
	// URL is relative to the server's root.
	URL string `json:"url"`
}

// DownloadContent is what a download holds.
type DownloadContent string

// The contents of a download.
const (
	TableContent    DownloadContent = "TABLE"
	ProfilesContent DownloadContent = "PROFILES"
	LevelsContent   DownloadContent = "LEVELS"
)

// DownloadFormat is a kind of file.
type DownloadFormat string

// The kinds of file.
const (
	CSVFormat     DownloadFormat = "CSV"
	TextFormat    DownloadFormat = "TEXT"
	JSONFormat    DownloadFormat = "JSON"
	GeoJSONFormat DownloadFormat = "GEOJSON"
	ParquetFormat DownloadFormat = "PARQUET"
	NetCDFFormat  DownloadFormat = "NETCDF"
)

// Reproduction is code that gives an answer again.
type Reproduction struct {
	// SQL is the statements that ran, for reading.
	SQL string `json:"sql"`
	// GraphQL is an operation that needs no variables.
	GraphQL string `json:"graphql"`
	Python  string `json:"python"`
}
