package scenarios

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/export"
)

// Message is an earlier part of a conversation.
type Message struct {
	// Role is "user" or "assistant".
	Role    string `json:"role"`
	Content string `json:"content"`
}

func messagesOf(said []export.Said) (messages []Message) {
	for _, s := range said {
		messages = append(messages, Message{s.Role, s.Text})
	}
	return messages
}

// Turn is a follow-up request, such as "Now only the non-stop ones".
type Turn struct {
	Prompt string `json:"prompt"`
	// Data replaces that of the turn before. DataFile names a file with it, which [Load] reads into Data.
	Data     json.RawMessage `json:"data,omitempty"`
	DataFile string          `json:"data_file,omitempty"`
	// Expect holds for this turn alone, and so does Show. The default is the scenario's Show, and no expectation.
	Expect []Expectation `json:"expect,omitempty"`
	Show   Show          `json:"show,omitempty"`
	// Fields add to those of the scenario, for this turn.
	Fields map[string]Field `json:"fields,omitempty"`
}

const maxTurns = 20

// AtTurn returns what the page of one of the Turns is checked by. The scenario's steps and plain-language
// checks are for its first page alone. The Messages gain the prompts before the turn, but not the answers.
func (s Scenario) AtTurn(index int) Scenario {
	turns := s.Turns[:index+1]
	s.Turns, s.Steps, s.Checks, s.Output = nil, nil, nil, nil
	for _, turn := range turns {
		s.Messages, s.Prompt = append(slices.Clip(s.Messages), Message{"user", s.Prompt}), turn.Prompt
		if turn.Data != nil {
			s.Data = turn.Data
		}
	}
	s.Show, s.Expect, s.Fields = cmp.Or(turns[index].Show, s.Show), turns[index].Expect, newSharedFields(s.Fields).fitting(s.Data)
	maps.Copy(s.Fields, turns[index].Fields)
	return s
}

func (s Scenario) validateConversation(p *problems, key string) {
	for i, message := range s.Messages {
		p.oneOf(fmt.Sprintf("%s.messages[%d].role", key, i), message.Role, []string{"user", "assistant"})
	}
	switch {
	case s.Route != "" && (s.Output != nil || len(s.Messages)+len(s.Turns) > 0):
		p.add(key+".route", "cannot go with output, messages or turns, since no generator makes its page")
	case s.Output != nil && len(s.Turns) > 0:
		p.add(key+".turns", "cannot go with output, which answers only the first request")
	case len(s.Turns) > maxTurns:
		p.add(key+".turns", "there are %d, and the limit is %d", len(s.Turns), maxTurns)
		return
	}
	for i, turn := range s.Turns {
		key, data := fmt.Sprintf("%s.turns[%d]", key, i), &datatree.Node{}
		if strings.TrimSpace(turn.Prompt) == "" {
			p.add(key+".prompt", "is required")
		}
		p.show(key+".show", turn.Show)
		if turn.Data == nil && turn.DataFile != "" {
			p.add(key+".data_file", "only a config file can name one; set Data instead")
			continue
		}
		if shown := s.AtTurn(i).Data; shown != nil {
			var err error
			if data, err = datatree.ParseJSON(shown); err != nil {
				p.add(key+".data", "%v", err)
				continue
			}
		}
		validateFields(p, key+".fields", turn.Fields, data)
		validateExpect(p, key+".expect", turn.Expect, data)
	}
}
