// Command plugin is a FloatChat plugin with one tool. Any MCP server, in any language, can be one.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// earthRotation is in radians a second.
const earthRotation = 7.292115e-5

type place struct {
	Latitude float64 `json:"latitude" jsonschema:"In degrees north."`
}

type rotation struct {
	Coriolis float64 `json:"coriolis" jsonschema:"The Coriolis parameter, in 1/s."`
	Hours    float64 `json:"hours" jsonschema:"The inertial period."`
}

func inertialPeriod(_ context.Context, _ *mcp.CallToolRequest, at place) (*mcp.CallToolResult, rotation, error) {
	if at.Latitude == 0 || math.Abs(at.Latitude) > 90 {
		return nil, rotation{}, errors.New("the latitude must be from -90 to 90, and off the equator")
	}
	f := 2 * earthRotation * math.Sin(at.Latitude*math.Pi/180)
	hours := 2 * math.Pi / math.Abs(f) / 3600
	text := fmt.Sprintf("At latitude %g° the inertial period is %.1f hours.", at.Latitude, hours)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, rotation{f, hours}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "rotation", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{
		Name: "inertial_period", Title: "Inertial period", Description: "Gives the Coriolis parameter and the period of inertial oscillations at a latitude.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}, // It lets FloatChat repeat a failed call, and a model propose one.
	}, inertialPeriod)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
