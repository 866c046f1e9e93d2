package telemetry

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"floatchat/internal/health"
)

// The routes that a scheduler and a scraper call.
const (
	LiveRoute    = "/healthz"
	ReadyRoute   = "/readyz"
	MetricsRoute = "/metrics"
)

const (
	// StorePart is the one part that no question can do without.
	StorePart = "store"
	// probeInterval keeps strangers, who may ask for readiness, from loading the store through it.
	probeInterval = time.Second
)

// Monitor says how a process stands. It is safe for concurrent use.
type Monitor struct {
	Version string
	// Parts probes them. A store that it does not list counts as down.
	Parts func(context.Context) []health.Part

	draining atomic.Bool

	mu     sync.Mutex
	parts  []health.Part
	probed time.Time
}

// Drain turns readiness off for good.
func (m *Monitor) Drain() { m.draining.Store(true) }

func (m *Monitor) recentParts() []health.Part {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.probed) >= probeInterval {
		m.parts = m.Parts(context.Background()) // One caller's leaving must not fail the probe for the next.
		m.probed = time.Now()
	}
	return m.parts
}

// unready returns why no request should be sent here, or "".
func (m *Monitor) unready() string {
	if m.draining.Load() {
		return "draining"
	}
	if !slices.ContainsFunc(m.recentParts(), func(p health.Part) bool { return p.Name == StorePart && p.State == health.On }) {
		return "the store is down"
	}
	return ""
}

// Health answers LiveRoute and ReadyRoute, for anyone, and passes other requests on.
func (m *Monitor) Health(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var problem string
		switch r.URL.Path {
		case LiveRoute:
		case ReadyRoute:
			problem = m.unready()
		default:
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		if problem != "" {
			http.Error(w, problem, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
}

// Handler answers all three routes. It is for a listener that strangers cannot reach.
func (m *Monitor) Handler() http.Handler {
	own := prometheus.NewRegistry()
	own.MustRegister(standing{m})
	routes := http.NewServeMux()
	routes.Handle("GET "+MetricsRoute, promhttp.HandlerFor(prometheus.Gatherers{registry, own}, promhttp.HandlerOpts{}))
	return m.Health(routes)
}

var (
	buildInfo = prometheus.NewDesc(service+"_build_info", "1, with the program's version.", []string{"version"}, nil)
	ready     = prometheus.NewDesc(service+"_ready", "1 while "+ReadyRoute+" gives 200.", nil, nil)
	partState = prometheus.NewDesc(service+"_part_state", "1 for the state that a part is in, and 0 for the others.", []string{"part", "state"}, nil)
)

// standing collects what a Monitor knows, when it is scraped.
type standing struct{ *Monitor }

func (standing) Describe(out chan<- *prometheus.Desc) {
	out <- buildInfo
	out <- ready
	out <- partState
}

func (s standing) Collect(out chan<- prometheus.Metric) {
	flag := func(desc *prometheus.Desc, set bool, labels ...string) {
		value := 0.0
		if set {
			value = 1
		}
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	flag(buildInfo, true, s.Version)
	flag(ready, s.unready() == "")
	for _, part := range s.recentParts() {
		for _, state := range []health.State{health.On, health.Off, health.Down} {
			flag(partState, part.State == state, part.Name, string(state))
		}
	}
}
