package reply

import "testing"

func TestWordsAreNoPage(t *testing.T) {
	for _, words := range []string{
		"Error: rate limit exceeded\n",
		"429",
		"# Login\n\n| Name | Price |\n| --- | --- |",
		"Error: 3 < 5 and <nil> from <help@example.com>, see <https://example.com/rate-limits>",
		"Traceback (most recent call last):\n  File \"<input>\", line 1, in <module>\nKeyError: 'html'",
		"TypeError: no page\n    at Object.<anonymous> (generate.js:1:7)",
		"<class 'openai.RateLimitError'>: try later",
		"<Response [429]>",
		"Error: expected a <div> or a <title>, but got <your-api-key>",
		"<!-- nothing was made -->",
		"<error>quota</error>",
		`<?xml version="1.0"?><Error><Code>SlowDown</Code><Message>Try later</Message></Error>`,
		`{"error": {"message": "rate limit exceeded"}}`,
		`{"error": "upstream said <html><h1>502</h1></html>"}`,
		`[{"error": "<b>quota</b>"}]`,
		`{"html": "Error: rate limit exceeded"}`,
		`{"html": null, "error": "<p>quota</p>"}`,
		"data: {\"error\": \"overloaded\"}\n\ndata: [DONE]\n",
		"<think>A <b>table</b>?</think>I cannot.",
		"```html\nSorry, I cannot.\n```",
	} {
		if page := HTML(words); page != (Output{}) {
			t.Errorf("%q gave %+v", words, page)
		}
	}
	if page := Recorded("Error: rate limit exceeded", ""); page.Text != "" {
		t.Errorf("a recording of words gave %+v", page)
	}
}

func TestLittleMarkupIsAPage(t *testing.T) {
	for _, source := range []string{
		"<p>Error: rate limit exceeded", "<P>Total", "\uFEFF<h1>Total</h1>", "<!doctype html>Total", "<!-- card -->\n<p>Total",
		"Total<br>$4", "Total <img src=sum.png>", "<order-card></order-card>", "<answer><p>Total</p></answer>",
		`<?xml version="1.0"?><svg viewBox="0 0 9 9"><text>Total</text></svg>`, "<script>document.write(4)</script>",
	} {
		if extracted, recorded := HTML(source), Recorded(source, ""); extracted.Text != source || recorded.Text != source {
			t.Errorf("%q gave %+v, and as a recording %+v", source, extracted, recorded)
		}
	}
}
