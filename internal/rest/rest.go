// Package rest serves the tools over plain HTTP, with an OpenAPI description, and a flat series for dashboards.
// The handler trusts whoever reaches it. Package server decides who may.
package rest

import (
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"

	"floatchat/internal/bridge"
	"floatchat/internal/fault"
	"floatchat/internal/series"
	"floatchat/internal/server"
	"floatchat/internal/tool"
)

// The routes, all under server.RESTRoute.
const (
	ToolsRoute   = server.RESTRoute + "tools"
	seriesRoute  = server.RESTRoute + "series"
	openAPIRoute = server.RESTRoute + "openapi.json"
	// GroupsParameter narrows a list of tools.
	GroupsParameter = "tools"
)

type handler struct {
	box     *tool.Box
	answers series.Answerer
	version string
}

// Handler serves server.RESTRoute.
func Handler(box *tool.Box, answers series.Answerer, version string) http.Handler {
	h, routes := handler{box, answers, version}, http.NewServeMux()
	routes.HandleFunc("GET "+ToolsRoute, h.listing(func(_ context.Context, tools []tool.Definition) any { return map[string]any{"tools": tools} }))
	routes.HandleFunc("GET "+openAPIRoute, h.listing(func(ctx context.Context, tools []tool.Definition) any {
		return openAPI(tools, bridge.CallerOf(ctx).Origin, version)
	}))
	routes.HandleFunc("GET "+ToolsRoute+"/{name}", h.describe)
	routes.HandleFunc("POST "+ToolsRoute+"/{name}", h.call)
	routes.HandleFunc("GET "+seriesRoute, h.series)
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		fail(w, fault.New(fault.DataNotFound, "There is no route %.10s %.100q.", r.Method, r.URL.Path).Suggest("GET "+openAPIRoute))
	})
	return routes
}

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func sendResult(w http.ResponseWriter, result tool.Result) {
	if result.Success {
		send(w, http.StatusOK, result)
		return
	}
	if wait := result.Error.RetryAfterSeconds; wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(wait))
	}
	send(w, server.StatusOf(result.Error.Code), result)
}

func fail(w http.ResponseWriter, err error) { sendResult(w, tool.Failed(err)) }

func (h handler) listing(show func(context.Context, []tool.Definition) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		choice, err := tool.Choose(r.URL.Query().Get(GroupsParameter))
		if err != nil {
			fail(w, err)
			return
		}
		send(w, http.StatusOK, show(r.Context(), h.box.List(r.Context(), choice)))
	}
}

func (h handler) describe(w http.ResponseWriter, r *http.Request) {
	t, err := h.box.Find(r.Context(), r.PathValue("name"))
	if err != nil {
		fail(w, err)
		return
	}
	send(w, http.StatusOK, t.Definition)
}

func (h handler) call(w http.ResponseWriter, r *http.Request) {
	arguments, err := io.ReadAll(io.LimitReader(r.Body, tool.MaxArgumentBytes+1))
	switch mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case err != nil:
		fail(w, fault.Invalid("The request's body did not arrive whole."))
	case len(arguments) > 0 && mediaType != "application/json": // Another site's form can send any other type.
		fail(w, fault.Invalid("The request's Content-Type must be application/json."))
	default:
		sendResult(w, h.box.Call(r.Context(), r.PathValue("name"), arguments))
	}
}
