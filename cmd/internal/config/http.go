package config

import (
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strings"
)

// HTTP is the one listener of daren serve, which every agency shares.
type HTTP struct {
	// Listen is a host and a port. Left out, it is a free port on loopback.
	Listen string `yaml:"listen"`
	// PublicURL is where people reach the listener, if that is through a proxy.
	PublicURL string `yaml:"public_url"`
}

// Validate returns the first mistake, starting with its key.
func (h HTTP) Validate() error {
	host, _, err := net.SplitHostPort(h.Listen)
	switch {
	case h.Listen != "" && err != nil:
		return errors.New("listen: it must be a host and a port, such as 127.0.0.1:8420")
	case h.Listen != "" && h.PublicURL == "" && !isLoopback(host):
		return errors.New("public_url: it is needed when listen is not on loopback")
	case h.PublicURL == "":
		return nil
	case h.Listen == "":
		return errors.New("listen: it is needed beside public_url, so that the proxy has a fixed port to reach")
	}
	public, err := url.Parse(h.PublicURL)
	if err != nil || !isWebURL(public) || strings.TrimSuffix(h.PublicURL, "/") != public.Scheme+"://"+public.Host {
		return errors.New("public_url: it must be like https://daren.example.com, with no path")
	}
	return nil
}

func isWebURL(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

func isLoopback(host string) bool {
	address, _ := netip.ParseAddr(host)
	return host == "localhost" || address.IsLoopback()
}
