package toolset

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"floatchat/internal/config"
	"floatchat/internal/guard"
	"floatchat/internal/health"
	"floatchat/internal/plugin"
	"floatchat/internal/slicex"
	"floatchat/internal/tool"
)

// Health is the data of the tool of that name.
type Health struct {
	Status    string      `json:"status" jsonschema:"OK, or DEGRADED when a part is FAILING."`
	Version   string      `json:"version"`
	Simulated bool        `json:"simulated" jsonschema:"When true, the loaded floats are made up."`
	Floats    int         `json:"floats"`
	Profiles  int         `json:"profiles"`
	Latest    time.Time   `json:"latest,omitzero" jsonschema:"The time of the newest profile."`
	Parts     []Component `json:"parts"`
}

// Component is a part that FloatChat can work without.
type Component struct {
	Name  string `json:"name"`
	State string `json:"state" jsonschema:"ON, OFF or FAILING."`
	Note  string `json:"note,omitempty"`
}

const on, off, failing = "ON", "OFF", "FAILING"

var states = map[health.State]string{health.On: on, health.Off: off, health.Down: failing}

type configuration struct {
	Settings []config.Value `json:"settings"`
}

func (s set) system() []*tool.Tool {
	return []*tool.Tool{
		define(s, tool.System, about{name: "health", title: "Health", description: "Says whether FloatChat is well, how much data it holds and how new that is, " +
			"and which of its services, models, guard stages and plugins are on."}, s.health),
		define(s, tool.System, about{name: "configuration", title: "Configuration", description: "Lists FloatChat's settings, and where each value came from. " +
			"It holds no key or password."},
			func(context.Context, struct{}) (configuration, error) { return configuration{s.Config.Values()}, nil }),
	}
}

func (s set) health(ctx context.Context, _ struct{}) (*Health, error) {
	held, err := s.Browser.Holdings(ctx)
	if err != nil {
		return nil, err
	}
	h := &Health{Status: "OK", Version: s.Version, Simulated: held.Simulated, Floats: held.Floats, Profiles: held.Profiles, Latest: held.Last}
	services := slicex.Map(s.Health.Parts(ctx), func(part health.Part) Component { return Component{part.Name, states[part.State], part.Detail} })
	h.Parts = slices.Concat([]Component{s.guardState(ctx)}, services, slicex.Map(s.Plugins.Statuses(ctx), pluginState))
	if slices.ContainsFunc(h.Parts, func(c Component) bool { return c.State == failing }) {
		h.Status = "DEGRADED"
	}
	return h, nil
}

func (s set) guardState(ctx context.Context) Component {
	stages := slicex.Map(s.Guard.Stages(ctx), func(stage guard.Stage) string { return string(stage) })
	if len(stages) == 0 {
		return Component{"guard", off, ""}
	}
	return Component{"guard", on, "Stages: " + strings.Join(stages, ", ")}
}

func pluginState(p plugin.Status) Component {
	c := Component{"plugin " + p.Name, on, fmt.Sprintf("Tools: %d", p.Tools)}
	if p.Resting {
		c.State, c.Note = failing, "It has failed too often, and is left alone for up to a minute."
	} else if p.Failing {
		c.State, c.Note = failing, "Its last attempt failed. The log has the cause."
	}
	return c
}
