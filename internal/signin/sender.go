package signin

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// sender returns the address that a request comes from: the last in its chain that is no trusted proxy's.
func (g *Gate) sender(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	for _, hop := range slices.Backward(forwardedFor(r)) {
		if !hop.IsValid() || !slices.ContainsFunc(g.Proxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) }) {
			break
		}
		address = hop
	}
	return address
}

// forwardedFor gives an invalid address for a hop that cannot be read.
func forwardedFor(r *http.Request) (hops []netip.Addr) {
	for _, line := range r.Header.Values("X-Forwarded-For") {
		for hop := range strings.SplitSeq(line, ",") {
			address, _ := netip.ParseAddr(strings.TrimSpace(hop))
			if withPort, err := netip.ParseAddrPort(strings.TrimSpace(hop)); err == nil {
				address = withPort.Addr()
			}
			hops = append(hops, address.Unmap())
		}
	}
	return hops
}

// account names a sender for the limits. A household or a lab has a whole IPv6 /64 to pick from.
func account(address netip.Addr) string {
	if network, err := address.Prefix(64); err == nil && !address.IsLoopback() {
		return network.String()
	}
	return address.String()
}

func (g *Gate) origin(r *http.Request) string {
	switch {
	case g.URL != "":
		return g.URL
	case r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
