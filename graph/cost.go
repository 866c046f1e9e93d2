package graph

import (
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// A list that has no pages is taken to be this long.
const (
	assumedObjects = 10
	assumedScalars = 20
	// An Intent's lists are short, and nest deeply inside every answer and suggestion.
	assumedInIntent = 2
)

var intentParts = map[string]bool{"Intent": true, "Place": true, "Line": true, "Exclusions": true, "ChartStyle": true}

// weights gives the cost of the fields that do more than return a value. Any other costs 1.
var weights = map[string]float64{
	"Mutation.ask":            20_000,
	"Query.analyze":           20_000,
	"Subscription.liveAnswer": 20_000,
	"Query.measurements":      20_000,
	"Query.floats":            2000,
	"Query.profiles":          2000,
	"Query.status":            2000,
	"Status.parts":            100_000, // calls other hosts
	"Query.float":             500,
	"Query.profile":           500,
	"Query.readLine":          20_000,
	"Query.completions":       2000,
	"Query.conversations":     2000,
	"Query.conversation":      500,
	"Query.preferences":       500,
	"Query.memories":          2000,
	"Query.wording":           2000,
	"Query.outline":           50_000,
	"Query.starters":          100_000,
	"Query.floatPositions":    200_000,
	"Conversation.turns":      20_000,

	"Mutation.renameConversation": 20_000,
	"Mutation.deleteConversation": 20_000,
	"Mutation.setPreferences":     20_000,
	"Mutation.clearMemory":        20_000,
	"Mutation.validateModel":      200_000, // calls another host

	"Query.files":          20_000,
	"Query.selections":     20_000,
	"Query.jobs":           20_000,
	"Query.job":            500,
	"Inventory.seas":       50_000,
	"Inventory.cells":      200_000,
	"Inventory.months":     50_000,
	"Inventory.years":      50_000,
	"Inventory.fileTotals": 20_000,
	"Inventory.grids":      20_000,
	"Inventory.disk":       20_000,
	"Job.plans":            100,
	"Job.changes":          100,
	"Job.file":             100,

	"Subscription.jobUpdates":    20_000,
	"Mutation.removeGrids":       200_000,
	"Mutation.estimateSync":      200_000,
	"Mutation.startSync":         50_000,
	"Mutation.refreshSelections": 200_000,
	"Mutation.removeSelection":   50_000,
	"Mutation.startExport":       200_000,
	"Mutation.rebuild":           200_000,
	"Mutation.cancelJob":         20_000,

	"Query.knowledge":          20_000,
	"Query.documents":          20_000,
	"Query.document":           2000,
	"Query.searchDocuments":    20_000,
	"Document.content":         20_000,
	"Document.spec":            20_000,
	"Mutation.ingestDocuments": 200_000,
	"Mutation.removeDocuments": 200_000,
	"Mutation.pullModel":       200_000,
	"Mutation.embedDocuments":  200_000,

	"Table.rows":           5000,
	"Profile.measurements": 50, // unpacks the profile's levels, however few are asked for
}

// size is what a selection may cost. Costs are floats, since nested pages would overflow an int.
type size struct {
	depth int
	cost  float64
	// perItem is the cost of a connection's nodes and edges, which the field that has `first` multiplies.
	perItem float64
}

// sizer measures each fragment once. gqlgen's own count would expand them, which takes exponential time.
type sizer struct {
	variables map[string]any
	fragments map[string]size
}

// measure takes an operation that has been validated, and so has no cycle of fragments.
func measure(operation *ast.OperationDefinition, variables map[string]any) size {
	return sizer{variables, map[string]size{}}.selections(operation.SelectionSet)
}

func (s sizer) selections(set ast.SelectionSet) size {
	var total size
	for _, selection := range set {
		var part size
		switch selection := selection.(type) {
		case *ast.Field:
			part = s.field(selection)
		case *ast.InlineFragment:
			part = s.selections(selection.SelectionSet)
		case *ast.FragmentSpread:
			if _, known := s.fragments[selection.Name]; !known {
				s.fragments[selection.Name] = s.selections(selection.Definition.SelectionSet)
			}
			part = s.fragments[selection.Name]
		}
		total = size{max(total.depth, part.depth), total.cost + part.cost, total.perItem + part.perItem}
	}
	return total
}

func (s sizer) field(field *ast.Field) size {
	inner := s.selections(field.SelectionSet)
	parent, isList := field.ObjectDefinition.Name, field.Definition.Type.Elem != nil
	result := size{depth: inner.depth + 1, cost: max(1, weights[parent+"."+field.Name])}
	switch {
	case isList && strings.HasSuffix(parent, "Connection"):
		result.perItem = inner.cost
	case isList && len(field.SelectionSet) == 0:
		result.cost += assumedScalars
	case isList && intentParts[parent]:
		result.cost += assumedInIntent * inner.cost
	case isList:
		result.cost += assumedObjects * inner.cost
	default:
		result.cost += inner.cost
		if first := s.first(field); first > 0 {
			result.cost += float64(first) * inner.perItem
		}
	}
	return result
}

func (s sizer) first(field *ast.Field) int {
	if field.Definition.Arguments.ForName("first") == nil {
		return 0
	}
	first, _ := graphql.UnmarshalInt(field.ArgumentMap(s.variables)["first"]) // a value that is no Int fails when the field runs
	return first
}
