package argofile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"floatchat/internal/argo"
)

// metadataFile reads the one float that a metadata file describes.
func (r *reader) metadataFile() *argo.File {
	r.require("PLATFORM_NUMBER")
	fact := func(name string) string { return known(r.text(name)) }
	float := &argo.Float{
		WMO:          r.text("PLATFORM_NUMBER"),
		DataCentre:   fact("DATA_CENTRE"),
		Project:      fact("PROJECT_NAME"),
		Investigator: fact("PI_NAME"),
		PlatformType: cmp.Or(fact("PLATFORM_TYPE"), fact("PLATFORM_MODEL")), // the second names are those of format 2
		Maker:        fact("PLATFORM_MAKER"),
		SerialNumber: cmp.Or(fact("FLOAT_SERIAL_NO"), fact("INST_REFERENCE")),
		Institution:  fact("OPERATING_INSTITUTION"),
		DeployedFrom: cmp.Or(fact("DEPLOYMENT_PLATFORM"), fact("DEPLOY_PLATFORM")),
		Launched:     r.date("LAUNCH_DATE"),
		Sensors:      r.distinct("SENSOR_MODEL"),
		FromMetadata: true,
		Updated:      r.date("DATE_UPDATE"),
		FileName:     r.name,
	}
	if !argo.ValidWMO(float.WMO) {
		r.fail(fmt.Errorf("PLATFORM_NUMBER %.16q is not a float's number", float.WMO))
	}
	float.LaunchLatitude, float.LaunchLongitude = argo.Position(r.numbers("LAUNCH_LATITUDE", 1)[0], r.numbers("LAUNCH_LONGITUDE", 1)[0])
	for _, parameter := range r.distinct("PARAMETER") {
		float.Parameters = append(float.Parameters, argo.Parameter(parameter))
	}
	return &argo.File{Floats: []*argo.Float{float}}
}

// distinct returns the known texts of a list, each once, in the file's order.
func (r *reader) distinct(name string) (distinct []string) {
	v := r.file.Variable(name)
	if v == nil {
		return nil
	}
	count := textCount(v)
	if count > maxParameters {
		r.fail(fmt.Errorf("%s lists %d items, and the limit is %d", name, count, maxParameters))
		return nil
	}
	for _, text := range r.texts(name, count) {
		if known(text) != "" && !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	return distinct
}

// floatsOf gathers what a profile file says of its floats. Each fact comes from the first entry that has it.
func (r *reader) floatsOf(entries []entry, count int) (floats []*argo.Float) {
	projects, investigators := r.texts("PROJECT_NAME", count), r.texts("PI_NAME", count)
	platformTypes, serialNumbers := r.texts("PLATFORM_TYPE", count), r.texts("FLOAT_SERIAL_NO", count)
	byWMO := map[string]*argo.Float{}
	for _, e := range entries {
		float := byWMO[e.Float]
		if float == nil {
			float = &argo.Float{WMO: e.Float, LaunchLatitude: math.NaN(), LaunchLongitude: math.NaN(), Updated: e.Updated, FileName: r.name}
			byWMO[e.Float] = float
			floats = append(floats, float)
		}
		float.DataCentre = cmp.Or(float.DataCentre, e.DataCentre)
		float.Project = cmp.Or(float.Project, known(projects[e.row]))
		float.Investigator = cmp.Or(float.Investigator, known(investigators[e.row]))
		float.PlatformType = cmp.Or(float.PlatformType, known(platformTypes[e.row]))
		float.SerialNumber = cmp.Or(float.SerialNumber, known(serialNumbers[e.row]))
	}
	return floats
}

// known empties the words with which data centres fill a field that they cannot answer.
func known(text string) string {
	if strings.EqualFold(text, "n/a") || strings.EqualFold(text, "unknown") {
		return ""
	}
	return text
}
