// Package jsonui holds what the hosts for interfaces written as JSON share. It finds the messages in a
// reply, reads them with their lines, and puts them on a page with a renderer.
//
// What a message means is checked on that page, since a catalogue is code: see the scripts folder.
package jsonui

import "regexp"

// Format tells one format's messages from other JSON.
type Format struct {
	// Keys are those of which a message has at least one.
	Keys []string
	// Sign matches the text of a message, even a broken one.
	Sign *regexp.Regexp
}
