package scenarios

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/uiproof/uiproof/internal/base/placeholder"
	"github.com/uiproof/uiproof/internal/base/provider"
	"github.com/uiproof/uiproof/internal/base/secret"
)

// Service names a model and says how to call it.
type Service struct {
	// Provider is openai, gemini, anthropic, openrouter or ollama. With a BaseURL it may be empty.
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	// BaseURL is the address of any server that speaks OpenAI's chat protocol.
	BaseURL string `json:"base_url,omitempty"`
	// KeyEnv names the variable that holds the key, in place of the provider's.
	KeyEnv string `json:"key_env,omitempty"`
	// Temperature and MaxTokens are not sent unless they are set.
	Temperature *float64 `json:"temperature,omitempty"`
	MaxTokens   int      `json:"max_tokens,omitempty"`
	Extra       *Extra   `json:"extra,omitempty"`
	Price       *Price   `json:"price,omitempty"`
	Calls
}

// Extra is added to each request to a model.
type Extra struct {
	// Body holds further fields, such as reasoning_effort. They are sent as written, and never dropped.
	Body map[string]json.RawMessage `json:"body,omitempty"`
	// Headers are further headers. ${NAME} in a value stands for that environment variable.
	Headers map[string]string `json:"headers,omitempty"`
	// Query holds parameters of the address, such as Azure's api-version. It takes ${NAME} too.
	Query map[string]string `json:"query,omitempty"`
}

// Calls limits the calls to a generator or a judge.
type Calls struct {
	// Concurrency is the number of calls under way at once. The default is 4.
	Concurrency int `json:"concurrency,omitempty"`
	// Timeout bounds each call, by default to 5 minutes. For a model it bounds the wait for the next
	// token, by default to 10 minutes.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Retries is the number of further tries after a rate limit or an outage. The default is 4.
	Retries *int `json:"retries,omitempty"`
	// Stream, if false, asks a model for its reply in one piece.
	Stream *bool `json:"stream,omitempty"`
}

// WithDefaults returns the limits with Concurrency, Timeout and Retries filled in.
func (c Calls) WithDefaults() Calls {
	c.Concurrency, c.Timeout, c.Retries = cmp.Or(c.Concurrency, 4), cmp.Or(c.Timeout, 5*time.Minute), cmp.Or(c.Retries, new(4))
	return c
}

// Price is the cost of a million tokens, in any one currency.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

func (c *Config) validateService(p *problems, key string, service Service) {
	if service.Provider != "" {
		p.oneOf(key+".provider", service.Provider, provider.Names())
	} else if service.BaseURL == "" {
		p.add(key+".provider", "is required (%s), or base_url for another compatible server", strings.Join(provider.Names(), ", "))
	}
	if service.Model == "" {
		p.add(key+".model", `is required; "uiproof models %s" lists them`, cmp.Or(service.Provider, "PROVIDER"))
	}
	if err := provider.CheckBaseURL(service.BaseURL); err != nil && service.BaseURL != "" {
		p.add(key+".base_url", "%v", err)
	}
	if service.KeyEnv != "" && !variableName.MatchString(service.KeyEnv) {
		p.add(key+".key_env", "must be the name of an environment variable, in capitals, and never the key itself")
	}
	if service.Temperature != nil {
		p.between(key+".temperature", *service.Temperature, 0, 2)
	}
	if service.MaxTokens < 0 {
		p.add(key+".max_tokens", "cannot be negative")
	}
	if service.Extra != nil {
		p.extra(key, *service.Extra)
	}
	if price := service.Price; price == nil && c.Budget.Cost > 0 {
		p.add(key+".price", "is required for budget.cost; give { input = …, output = … } for a million tokens")
	} else if price != nil && (price.Input < 0 || price.Output < 0) {
		p.add(key+".price", "cannot be negative")
	}
}

// ownFields are the fields of a request that extra.body cannot set, with the reason.
var ownFields = map[string]string{
	"model":       "has a key of its own, beside extra",
	"temperature": "has a key of its own, beside extra",
	"max_tokens":  "has a key of its own, beside extra",
	"stream":      "has a key of its own, beside extra",
	"messages":    "is written by uiproof",
	"n":           "would pay for replies that are never read; raise runs for more samples",
}

func (p *problems) extra(table string, extra Extra) {
	key := table + ".extra"
	for _, name := range slices.Sorted(maps.Keys(extra.Body)) {
		switch {
		case ownFields[name] != "":
			p.add(key+".body."+name, "%s", ownFields[name])
		case name == "tools" && table == "agent":
			p.add(key+".body.tools", "is written by uiproof")
		case !json.Valid(extra.Body[name]):
			p.add(key+".body."+name, "is not JSON")
		}
	}
	p.headers(key+".headers", extra.Headers)
	for _, name := range slices.Sorted(maps.Keys(extra.Query)) {
		if writtenSecret(name, extra.Query[name]) {
			p.add(key+".query."+name, `a secret must come from the environment; write it like "${MY_KEY}"`)
		}
	}
}

func writtenSecret(name, value string) bool {
	return secret.NamesSecret(name) && len(placeholder.Variable.Names(value)) == 0
}

func (p *problems) calls(key string, calls Calls) {
	calls = calls.WithDefaults()
	p.between(key+".concurrency", float64(calls.Concurrency), 1, 1000)
	p.between(key+".retries", float64(*calls.Retries), 0, 20)
}

func (p *problems) headers(key string, headers map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(headers[name]) {
			p.add(key, "%q is not a valid header", name)
		} else if writtenSecret(name, headers[name]) {
			p.add(key+"."+name, `a secret must come from the environment; write it like "Bearer ${MY_TOKEN}"`)
		}
	}
}
