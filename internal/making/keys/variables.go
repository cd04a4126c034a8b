package keys

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/net/http/httpguts"

	"github.com/uiproof/uiproof/internal/base/placeholder"
	"github.com/uiproof/uiproof/internal/base/secret"
)

// Variables fills in ${NAME} from the environment, and remembers what it read so that it can be hidden.
type Variables struct {
	// Authorising holds the values that went into an entry named like a secret. Others, such as a
	// tenant's name, may show in a page.
	Authorising []string

	read map[string]string
}

// Fill returns a table of the config, such as its headers, with the variables filled in. key names it in an error.
func (v *Variables) Fill(key string, table map[string]string) (map[string]string, error) {
	if v.read == nil {
		v.read = map[string]string{}
	}
	filled := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		for _, variable := range placeholder.Variable.Names(table[name]) {
			value, ok := FromVariable(variable)
			if !ok || !httpguts.ValidHeaderFieldValue(value.Secret) {
				return nil, fmt.Errorf("%s.%s: set %s, to one line of text", key, name, variable)
			}
			v.read[variable] = value.Secret
			if secret.NamesSecret(name) {
				v.Authorising = append(v.Authorising, value.Secret)
			}
		}
		filled[name] = placeholder.Variable.Fill(table[name], v.read)
	}
	return filled, nil
}

// Names returns the names of the variables that were read, sorted.
func (v *Variables) Names() []string { return slices.Sorted(maps.Keys(v.read)) }

// Values returns their values.
func (v *Variables) Values() []string { return slices.Collect(maps.Values(v.read)) }
