package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/go-rod/rod/lib/cdp"
)

// client matches replies to their commands. rod's own parses each reply twice before its caller
// does, which for screenshots and snapshots costs more than the checks.
type client struct {
	link    cdp.WebSocketable
	lastID  atomic.Int64
	waiting sync.Map // int → chan cdp.Response
}

// read hands out messages until the link ends.
func (c *client) read(handle func(*cdp.Event)) {
	for {
		raw, err := c.link.Read()
		if err != nil {
			return
		}
		reply, ok := cutResult(raw)
		if !ok {
			var message struct {
				cdp.Response
				cdp.Event
			}
			if json.Unmarshal(raw, &message) != nil {
				return
			}
			if reply = message.Response; reply.ID == 0 {
				handle(&message.Event)
				continue
			}
		}
		if caller, ok := c.waiting.LoadAndDelete(reply.ID); ok {
			caller.(chan cdp.Response) <- reply
		}
	}
}

var resultStart = regexp.MustCompile(`^\{"id":(\d+),"result":`)

// cutResult reads a tab's reply as Chromium writes it, without parsing the result.
func cutResult(raw []byte) (reply cdp.Response, ok bool) {
	start := resultStart.FindSubmatch(raw[:min(len(raw), 40)])
	if start == nil {
		return reply, false
	}
	// A quote within a string is escaped, and a key within the result is followed by two closing braces.
	end := bytes.LastIndex(raw, []byte(`},"sessionId":"`))
	if end < 0 || bytes.Count(raw[end+1:], []byte("}")) != 1 {
		return reply, false
	}
	id, err := strconv.Atoi(string(start[1]))
	return cdp.Response{ID: id, Result: raw[len(start[0]) : end+1]}, err == nil
}

// call sends a command and waits for its result. The browser's refusal is a *cdp.Error.
func (c *client) call(ctx context.Context, request cdp.Request) ([]byte, error) {
	request.ID = int(c.lastID.Add(1))
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	answered := make(chan cdp.Response, 1)
	c.waiting.Store(request.ID, answered)
	defer c.waiting.Delete(request.ID)
	if c.link.Send(encoded) != nil {
		return nil, errGone
	}
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case reply := <-answered:
		if reply.Error != nil {
			return nil, reply.Error
		}
		return reply.Result, nil
	}
}
