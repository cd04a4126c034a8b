package datatree

import (
	"errors"
	"regexp"
	"strings"
)

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// InlineTOML writes a value on one line. The TOML encoder has no inline tables, and would take a
// dozen lines for a flow's step.
func (n *Node) InlineTOML() (string, error) {
	quoted := func(text string) string {
		return strings.ReplaceAll(string((&Node{Kind: String, Text: text}).JSON()), "\x7f", `\u007f`)
	}
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		var err error
		if parts[i], err = item.InlineTOML(); err != nil {
			return "", err
		}
		if n.Kind == Object && bareKey.MatchString(n.Keys[i]) {
			parts[i] = n.Keys[i] + " = " + parts[i]
		} else if n.Kind == Object {
			parts[i] = quoted(n.Keys[i]) + " = " + parts[i]
		}
	}
	switch n.Kind {
	case Null:
		return "", errors.New("the data holds null, which TOML cannot write")
	case String:
		return quoted(n.Text), nil
	case List:
		return "[" + strings.Join(parts, ", ") + "]", nil
	case Object:
		return "{ " + strings.Join(parts, ", ") + " }", nil
	}
	return string(n.JSON()), nil
}
