package promises

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/results"
)

// inConversation enters a copy of what a conversation stored, with a repair and a host: its recordings,
// its result, and a baseline with fields and pictures.
func inConversation(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format-2/conversation")))
	t.Chdir(dir)
	t.Setenv("GITHUB_ACTIONS", "")
	t.Cleanup(func() {
		if calls.Swap(0) > 0 {
			t.Error("something that is stored was asked for again")
		}
	})
}

func TestAStoredConversationOpensWhole(t *testing.T) {
	inConversation(t)
	expectWhole(t, "results/results.json", must(results.Folder("results").Load()))
	expectWhole(t, "baseline.json", json.RawMessage(must(baseline.Load("baseline.json")).Encode()))
	uiproof(t, 0, "report --verify results")
	uiproof(t, 0, "run -c live.toml --resume results", "kept 5 of 5 generated pages", "--tag travel", "--label second")
}

func TestStoredRepairsAndTurnsReplay(t *testing.T) {
	inConversation(t)
	uiproof(t, 0, "run -c replay.toml --baseline baseline.json --out replayed", "1 of 2 runs passed at the first try, and 2 after 1 repair", "No regression")
	stored, replayed := must(results.Folder("results").Load()).Scenarios[0], must(results.Folder("replayed").Load()).Scenarios[0]
	if len(replayed.Runs[0].Attempts) != 3 || replayed.Hash != stored.Hash || replayed.Runs[0].SourceHash != stored.Runs[0].SourceHash {
		t.Errorf("the replay differs from what was recorded: %+v", replayed)
	}
}

func TestStoredFieldsAndPicturesShowARegression(t *testing.T) {
	inConversation(t)
	for _, file := range must(filepath.Glob("pages/fares/*.later/turn-2.json")) {
		check(t, os.WriteFile(file, []byte(`{"rows": [["Lisbon"], ["Tromsø"], ["Porto"]]}`), 0o644))
	}
	check(t, os.WriteFile("replay.toml", append([]byte("gates.regression.policy = 'any'\n"), must(os.ReadFile("replay.toml"))...), 0o644))
	uiproof(t, 1, "run -c replay.toml --baseline baseline.json --out worse", "the field fares[].price was shown in 2 of 2 runs")
	pictures := must(results.Folder("worse").Load()).Baseline.Pictures
	if len(pictures) != 1 || string(must(os.ReadFile(filepath.Join("worse", pictures[0].File)))) != string(must(os.ReadFile("baseline.pictures/fares/new/small.jpg"))) {
		t.Errorf("the baseline's picture is not shown: %+v", pictures)
	}
}
