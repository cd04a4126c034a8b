package jsonui

import (
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
)

// unstarted blocks a run whose renderer the browser could not even start: see scripts/start.js.
const unstarted = `<script>if (!uiproofStream.started) uiproof.blocked("the renderer did not start; check its packages and its catalogue")</script>`

// Show fills in a page on which a built renderer shows a stream. The head has the page's styles.
func (s Stream) Show(page *host.Page, setup host.Setup, input host.Input, built bundle.Result, head string) {
	page.Faults = s.Faults
	for _, use := range built.Uses {
		page.Libraries = append(page.Libraries, use.Name+"@"+use.Version)
	}
	if built.Style != "" {
		head += `<link rel="stylesheet" href="` + page.Add("catalog.css", built.Style) + `">`
	}
	given := map[string]any{"messages": append([]Message{}, s.Messages...), "whole": len(s.Faults) == 0,
		"data": asModel(input.Scenario.Data), "catalog": setup.Catalog}
	// Without crossorigin, the page would hear nothing of the script's errors.
	body := `<div id="root"></div><script>const uiproofStream = ` + host.Literal(given) + `</script>` +
		`<script crossorigin src="` + page.Add(setup.Kind+".js", built.Code) + `"></script>` + unstarted
	page.HTML = setup.Document(input, head, body)
}
