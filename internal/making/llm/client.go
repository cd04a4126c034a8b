// Package llm talks to a model over OpenAI's chat protocol. It evens out how the services differ, so
// that callers see a whole reply or an error fit to show.
//
// It writes and reads the protocol itself. Client libraries drop the fields that they do not know, such
// as a model's reasoning, and the words of errors inside a successful answer.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/base/provider"
	"github.com/uiproof/uiproof/internal/making/keys"
	"github.com/uiproof/uiproof/internal/making/remote"
	"github.com/uiproof/uiproof/scenarios"
)

// longestSilence is the default timeout. A model may send nothing while it reasons, and the providers'
// own clients wait this long.
const longestSilence = 10 * time.Minute

// Client calls one model. It is safe for concurrent use.
type Client struct {
	service scenarios.Service
	preset  provider.Preset
	key     keys.Key
	remote  *remote.Client
	budget  *Budget

	header    http.Header
	query     url.Values
	extraBody map[string]json.RawMessage
	// secrets are hidden in replies.
	secrets []string

	mu sync.Mutex
	// refused lists what the model has turned down.
	refused []string
}

// Open finds the key and the variables of a validated service, and calls nothing. The budget may be nil.
func Open(ctx context.Context, service scenarios.Service, budget *Budget) (*Client, error) {
	preset, _ := provider.Find(service.Provider)
	key, advice, err := findKey(ctx, service, preset)
	if err != nil {
		return nil, err
	}
	c := &Client{service: service, preset: preset, key: key, budget: budget, query: url.Values{}, header: http.Header{"Content-Type": {"application/json"}}}
	if key.Secret != "" {
		c.header.Set("Authorization", "Bearer "+key.Secret)
	}
	variables, err := c.addExtra(*cmp.Or(service.Extra, &scenarios.Extra{}))
	if err != nil {
		return nil, err
	}
	if names := strings.Join(variables.Names(), " and "); names != "" && key.Secret != "" {
		advice += " and " + names
	} else if names != "" {
		advice = "check " + names
	}
	name := preset.Name
	if address, err := url.Parse(service.BaseURL); err == nil && address.Host != "" {
		name = address.Host
	}
	c.secrets = append(variables.Authorising, key.Secret)
	c.remote = &remote.Client{Name: name, Timeout: cmp.Or(service.Timeout, longestSilence), Retries: *service.WithDefaults().Retries,
		Secrets: append(variables.Values(), key.Secret), KeyAdvice: advice}
	return c, nil
}

// findKey also returns what to say if the service refuses the key. A server named by base_url is tried
// without a key if there is none, since local ones need none.
func findKey(ctx context.Context, service scenarios.Service, preset provider.Preset) (key keys.Key, advice string, err error) {
	switch {
	case service.KeyEnv != "":
		var ok bool
		if key, ok = keys.FromVariable(service.KeyEnv); !ok {
			return key, "", fmt.Errorf("there is no key: set %s", service.KeyEnv)
		}
	case len(preset.KeyVariables) == 0:
		return key, "no key was sent; name its variable with key_env", nil
	default:
		key, err = keys.Find(ctx, preset)
		if err != nil && service.BaseURL == "" {
			return key, "", fmt.Errorf("there is no key for %s: %w", preset.Name, err)
		} else if err != nil {
			return key, "no key was sent; " + err.Error(), nil
		}
	}
	if strings.ContainsFunc(key.Secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return key, "", fmt.Errorf("%s holds a space or a character that no key has", key)
	}
	return key, "check " + key.String(), nil
}

func (c *Client) addExtra(extra scenarios.Extra) (variables keys.Variables, err error) {
	headers, err := variables.Fill("extra.headers", extra.Headers)
	if err != nil {
		return variables, err
	}
	query, err := variables.Fill("extra.query", extra.Query)
	for name, value := range headers {
		c.header.Set(name, value)
	}
	for name, value := range query {
		c.query.Set(name, value)
	}
	c.extraBody = extra.Body
	return variables, err
}

func (c *Client) address(path string, query url.Values) string {
	return strings.TrimSuffix(strings.TrimRight(cmp.Or(c.service.BaseURL, c.preset.BaseURL), "/")+"/"+path+"?"+query.Encode(), "?")
}

// Models returns the ids of the service's models, sorted.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	header, query := c.header.Clone(), maps.Clone(c.query)
	if c.preset.Name == "anthropic" {
		// Its list of models is not part of the compatible API, and comes in pages.
		header.Set("X-Api-Key", c.key.Secret)
		header.Set("Anthropic-Version", "2023-06-01")
		header.Del("Authorization")
		query.Set("limit", "1000")
	}
	answer, err := c.remote.Call(ctx, remote.Request{Method: http.MethodGet, URL: c.address("models", query), Header: header})
	if err != nil {
		return nil, explain(err, "check the base URL")
	}
	var list struct {
		Data  []struct{ ID string }
		Error json.RawMessage
	}
	if err := json.Unmarshal(answer.Body, &list); err != nil {
		return nil, c.foreign(err, answer.Body)
	}
	if isSet(list.Error) {
		return nil, c.foreign(errors.New("it is an error"), answer.Body)
	}
	var ids []string
	for _, model := range list.Data {
		if c.preset.Name == "gemini" {
			model.ID = strings.TrimPrefix(model.ID, "models/")
		}
		ids = append(ids, model.ID)
	}
	slices.Sort(ids)
	return ids, nil
}
