package server

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/rs/cors"

	"floatchat/internal/fault"
	"floatchat/internal/telemetry"
)

// Site is the names that a server goes by, and the other sites whose pages may use it.
type Site struct {
	// Address is the HOST:PORT that the server was told to listen on, and URL the origin by which users reach it, if that is another.
	Address, URL string
	// Origins may hold "*", for any.
	Origins []string
}

type otherSiteKey struct{}

// FromAnotherSite reports whether a request comes from a page of one of the Origins.
func FromAnotherSite(ctx context.Context) bool { return ctx.Value(otherSiteKey{}) != nil }

// refuseForeign keeps out the pages of other sites that the user's browser has open. The Host check stops
// a site that points its own name at this machine, and the Origin check one that calls this machine by ours.
func (s Site) refuseForeign(next http.Handler) http.Handler {
	listensAs, public := ourHosts(s.Address), hostname(strings.TrimPrefix(strings.TrimPrefix(s.URL, "https://"), "http://"))
	allowed := func(origin string) bool { return slices.Contains(s.Origins, origin) || slices.Contains(s.Origins, "*") }
	shared := cors.New(cors.Options{
		AllowOriginFunc: allowed, AllowedMethods: []string{http.MethodGet, http.MethodPost}, AllowedHeaders: []string{"*"}, MaxAge: 3600,
		ExposedHeaders: []string{"Retry-After", "WWW-Authenticate", "Content-Disposition", telemetry.RequestHeader},
	}).Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch host, origin := hostname(r.Host), r.Header.Get("Origin"); {
		case !listensAs(host) && (public == "" || host != public):
			Fail(w, fault.New(fault.SecurityViolation, "This server does not answer to the name %.100q.", r.Host).
				Suggest("Use the address that floatchat serve printed, or set access.url to this one."))
		case origin == "" && r.Header.Get("Sec-Fetch-Site") == "cross-site" && r.Header.Get("Sec-Fetch-Dest") != "document":
			// An image or a script sends no Origin, yet could set a query running. A link may be followed.
			Fail(w, fault.New(fault.SecurityViolation, "Pages from other sites may not use this server."))
		case origin == "" || origin == s.URL || isOurOrigin(origin, r.Host):
			next.ServeHTTP(w, r)
		case allowed(origin) && !strings.HasPrefix(r.URL.Path, SignInRoute):
			shared.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), otherSiteKey{}, true)))
		default:
			Fail(w, fault.New(fault.SecurityViolation, "Pages from %.100q may not use this server.", origin).Suggest("Its operator can add them to access.origins."))
		}
	})
}

func hostname(hostPort string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostPort}).Hostname()), ".")
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// ourHosts returns the test of a name for a server that listens on address. One that listens on every interface
// answers to the machine's name and to any IP address, since no site can point an address elsewhere.
func ourHosts(address string) func(string) bool {
	own := hostname(address)
	ip, _ := netip.ParseAddr(own)
	everywhere := address != "" && own == "" || ip.IsUnspecified()
	if everywhere {
		machine, _ := os.Hostname() // without a name, addresses still work
		own = hostname(machine)
	}
	return func(host string) bool {
		_, err := netip.ParseAddr(host)
		return isLoopback(host) || host != "" && host == own || everywhere && err == nil
	}
}

func isOurOrigin(origin, host string) bool {
	page, err := url.Parse(origin)
	return err == nil && (page.Scheme == "http" || page.Scheme == "https") && strings.EqualFold(page.Host, host)
}
