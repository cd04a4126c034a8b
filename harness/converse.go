package harness

import (
	"context"
	"slices"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// converse makes and checks a sample's first page, and then its repairs and turns, one after another. It
// starts with a place at the source, and returns the last page.
func (r *runner) converse(ctx context.Context, first *sample, source limit) (last *sample, err error) {
	for last = first; ; {
		output, err := r.makeAndCheck(ctx, last, source)
		if err != nil || !last.arrived || last.run.Skipped != "" {
			return last, err
		}
		next := r.repairOf(last, output)
		if turn := max(last.asked.Turn, 1); next == nil && turn <= len(first.turns) {
			next = r.turnAfter(last, output, first.turns[turn-1], first.scenario.Turns[turn-1])
		}
		if next == nil {
			return last, nil
		}
		next.keptPage = r.resumed.has(next)
		first.later, last = append(first.later, next), next
		if !source.enter(ctx) {
			return last, nil
		}
	}
}

// followUp returns the page that comes after one, with its request as far as repairs and turns agree.
func (r *runner) followUp(s *sample, of *series, said generate.FollowUp) *sample {
	next := &sample{series: of, run: newRun(s.run.Index, of.scenario, r.options.Config), asked: s.request()}
	next.run.Further = s.run.Further
	chat := generate.Chat{Opening: next.asked}
	if s.asked.Chat != nil {
		chat = *s.asked.Chat
	}
	chat.Later = append(slices.Clip(chat.Later), said)
	next.asked.Chat = &chat
	return next
}

// repairOf returns the next attempt at a page that failed or blocked itself, or nil if it gets none.
func (r *runner) repairOf(s *sample, output string) *sample {
	attempt := max(s.asked.Attempt, 1)
	if attempt > s.source.repairs {
		return nil
	}
	gates.DecideRun(r.engine.policy, &s.run)
	avoidable := slices.ContainsFunc(s.run.Blockers, func(b results.Blocker) bool { return b.Feedback != "" })
	if s.run.Verdict != results.Failed && (s.run.Verdict != results.Blocked || !avoidable) {
		return nil
	}
	feedback := r.engine.feedback(&s.run, output)
	next := r.followUp(s, s.series, generate.FollowUp{Output: output, Feedback: feedback})
	next.asked.Attempt, next.asked.Previous, next.asked.Feedback = attempt+1, output, feedback
	if s.source.kind == fromRecordings {
		if _, err := s.source.recorded.name(next.ownRequest()); err != nil {
			return nil
		}
	}
	if s.source.kind == fromGenerator && r.options.Recheck != "" && !r.resumed.has(next) {
		return nil
	}
	return next
}

// turnAfter returns the first attempt at the turn after a page. Of its repairs, only the last output stays in the conversation.
func (r *runner) turnAfter(s *sample, output string, of *series, turn scenarios.Turn) *sample {
	next := r.followUp(s, of, generate.FollowUp{Output: output, Prompt: turn.Prompt, Data: turn.Data})
	asked := &next.asked
	asked.Chat.Later = slices.DeleteFunc(asked.Chat.Later, func(said generate.FollowUp) bool { return said.Feedback != "" })
	asked.Messages = append(slices.Clip(asked.Messages), scenarios.Message{Role: "user", Content: asked.Prompt}, scenarios.Message{Role: "assistant", Content: output})
	asked.Prompt, asked.Data, asked.Turn = turn.Prompt, of.scenario.Data, max(asked.Turn, 1)+1
	asked.Attempt, asked.Previous, asked.Feedback = 0, "", ""
	return next
}

// withLater returns samples, each followed by its later pages.
func withLater(samples []*sample) (all []*sample) {
	for _, s := range samples {
		all = append(append(all, s), s.later...)
	}
	return all
}
