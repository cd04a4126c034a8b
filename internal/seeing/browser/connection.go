package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// errGone means that the browser process ended. That is never the fault of one page.
var errGone = errors.New("the browser stopped")

// connection is the protocol link to one browser. It hands each event to the session that it is for.
type connection struct {
	client  client
	product string
	// life ends, with errGone, when the link does.
	life      context.Context
	listeners sync.Map // proto.TargetSessionID → func(*cdp.Event)
	close     func()
	// stalled is set once a page has waited in vain, which may be for a process that all pages share.
	stalled atomic.Bool
}

func connect(link cdp.WebSocketable, hangUp func()) *connection {
	life, end := context.WithCancelCause(context.Background())
	c := &connection{client: client{link: link}, life: life, close: sync.OnceFunc(hangUp)}
	go func() {
		defer end(errGone)
		c.client.read(func(event *cdp.Event) {
			if listener, ok := c.listeners.Load(proto.TargetSessionID(event.SessionID)); ok {
				listener.(func(*cdp.Event))(event)
			}
		})
	}()
	return c
}

// launch starts a browser and waits until it answers.
func launch(ctx context.Context, path string, flags ...string) (*connection, error) {
	process, err := startProcess(path, slices.Concat(commonFlags, flags))
	if err != nil {
		return nil, err
	}
	c := connect(process, process.stop)
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	version, err := proto.BrowserGetVersion{}.Call(c.session(ctx, ""))
	if err != nil {
		c.close()
		return nil, process.explain(err)
	}
	if err := checkVersion(version.Product); err != nil {
		c.close()
		return nil, fmt.Errorf("%s is too old: %w", path, err)
	}
	c.product = version.Product
	return c, nil
}

func (c *connection) session(ctx context.Context, id proto.TargetSessionID) session {
	return session{c, ctx, id}
}

// session is a tab, or with an empty id the browser, as rod's proto package calls it.
type session struct {
	connection *connection
	ctx        context.Context
	id         proto.TargetSessionID
}

func (s session) GetContext() context.Context         { return s.ctx }
func (s session) GetSessionID() proto.TargetSessionID { return s.id }

// Call returns, in place of a bare cancellation or a broken pipe, the reason for it.
func (s session) Call(ctx context.Context, id, method string, params any) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.connection.life, func() { cancel(errGone) })()
	return s.connection.client.call(ctx, cdp.Request{SessionID: id, Method: method, Params: params})
}

// call is for the methods whose types rod lacks, or decodes slowly.
func (s session) call(method string, params, result any) error {
	reply, err := s.Call(s.ctx, string(s.id), method, params)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(reply, result)
}

// all sends commands without waiting for one before the next. They may run in any order.
func (s session) all(commands ...proto.Request) error {
	errs := make([]error, len(commands))
	var calls sync.WaitGroup
	for i, command := range commands {
		calls.Go(func() { errs[i] = s.call(command.ProtoReq(), command, nil) })
	}
	calls.Wait()
	return errors.Join(errs...)
}

// decodeEvent returns the parameters of an event, or their zero value if they are malformed.
func decodeEvent[T any](event *cdp.Event) *T {
	params := new(T)
	_ = json.Unmarshal(event.Params, params)
	return params
}
