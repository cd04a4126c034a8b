package provider

import (
	"errors"
	"net/url"
	"strings"
)

// CheckURL says what is wrong with the address of a service. It does not quote the address, since a
// wrong one may hold a secret.
func CheckURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("must be a whole http or https URL")
	}
	if u.User != nil {
		return errors.New("must hold no user or password: secrets come from the environment")
	}
	return nil
}

// CheckBaseURL is [CheckURL] for an address to which the paths of the chat protocol are added.
func CheckBaseURL(address string) error {
	if strings.ContainsAny(address, "?#") || strings.HasSuffix(strings.TrimRight(address, "/"), "/chat/completions") {
		return errors.New(`must end before "/chat/completions", and have no query; a config takes that as extra.query`)
	}
	return CheckURL(address)
}
