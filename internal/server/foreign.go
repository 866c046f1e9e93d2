package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"floatchat/internal/fault"
)

// refuseForeign keeps out the pages of other sites that the user's browser has open. The Host check stops
// a site that points its own name at this machine, and the Origin check one that calls this machine by ours.
func refuseForeign(address string, next http.Handler) http.Handler {
	isOurs := ourHosts(address)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		switch {
		case !isOurs(hostname(r.Host)):
			Fail(w, fault.New(fault.SecurityViolation, "This server does not answer to the name %.100q.", r.Host).
				Suggest("Use the address that floatchat serve printed, or give this name to --listen."))
		case origin != "" && !isOurOrigin(origin, r.Host):
			Fail(w, fault.New(fault.SecurityViolation, "Pages from %.100q may not use this server.", origin))
		case origin == "" && r.Header.Get("Sec-Fetch-Site") == "cross-site" && r.Header.Get("Sec-Fetch-Dest") != "document":
			// An image or a script sends no Origin, yet could set a query running. A link may be followed.
			Fail(w, fault.New(fault.SecurityViolation, "Pages from other sites may not use this server."))
		default:
			next.ServeHTTP(w, r)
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
