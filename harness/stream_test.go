package harness_test

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
)

func TestAStreamThatBreaksOffIsBlockedAndSpendsTheBudget(t *testing.T) {
	server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		if call.Number == 2 {
			return llmtest.Events(llmtest.Token("<h1>Order 7731</h1><p>Total: $4"))
		}
		return llmtest.Say(receiptPage("$42.50"))
	})
	service := server.Service()
	service.Concurrency, service.Retries = 1, nil
	config := receiptConfig(3, service)
	config.Budget.Tokens = 4000
	first := sampleReceipts(t, harness.Options{Config: config})
	runs := first.Record.Scenarios[0].Runs
	if verdictsOfRuns(first) != "passed blocked not-tested" || len(server.Calls()) != 2 || runs[0].Generation.FirstTokenMS == 0 ||
		len(runs[1].Findings) > 0 || !strings.Contains(runs[1].Blockers[0].Cause, "broke off") {
		t.Fatalf("%d calls: %+v", len(server.Calls()), runs)
	}
	if second := sampleReceipts(t, harness.Options{Config: config, Resume: string(first.Folder)}); verdictsOfRuns(second) != "passed passed passed" || len(server.Calls()) != 4 {
		t.Errorf("resumed: %s after %d calls", verdictsOfRuns(second), len(server.Calls()))
	}
}
