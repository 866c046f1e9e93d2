package takeaway

import (
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/answer"
)

// The routes. Each is followed by a Token and a file's name.
const (
	ExportsRoute = "/exports/"
	ChartsRoute  = "/charts/"
)

// Format is a kind of file that data can be exported as.
type Format struct {
	Format               answer.DownloadFormat
	Extension, MediaType string
}

// Formats are all the kinds of file.
var Formats = []Format{
	{answer.CSVFormat, "csv", "text/csv; charset=utf-8"},
	{answer.TextFormat, "txt", "text/plain; charset=utf-8"},
	{answer.JSONFormat, "json", "application/json"},
	{answer.GeoJSONFormat, "geojson", "application/geo+json"},
	{answer.ParquetFormat, "parquet", "application/vnd.apache.parquet"},
	{answer.NetCDFFormat, "nc", "application/x-netcdf"},
}

// Contents are all that can be exported.
var Contents = []answer.DownloadContent{answer.TableContent, answer.ProfilesContent, answer.LevelsContent}

// FormatOf finds a format by its extension, which has no dot.
func FormatOf(extension string) (Format, bool) {
	if i := slices.IndexFunc(Formats, func(f Format) bool { return strings.EqualFold(f.Extension, extension) }); i >= 0 {
		return Formats[i], true
	}
	return Format{}, false
}

// Extensions lists the formats, for a message.
func Extensions() string {
	extensions := make([]string, len(Formats))
	for i, format := range Formats {
		extensions[i] = "." + format.Extension
	}
	return strings.Join(extensions, ", ")
}

// FileName is the last part of an export's URL.
func FileName(content answer.DownloadContent, format Format) string {
	return strings.ToLower(string(content)) + "." + format.Extension
}

// ExportURL returns the path of an export.
func (t Token) ExportURL(content answer.DownloadContent, format Format) string {
	return ExportsRoute + string(t) + "/" + FileName(content, format)
}

func (t Token) chartURL(number int, extension string) string {
	return ChartsRoute + string(t) + "/" + strconv.Itoa(number) + "." + extension
}
