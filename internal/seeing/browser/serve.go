package browser

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/webfile"
)

// Assets answers a page's requests for files of other hosts. An error refuses the request, and
// says why.
type Assets interface {
	Get(ctx context.Context, address string) (webfile.File, error)
}

// inertPolicy makes sure that nothing runs in the document that script-free pages share.
const inertPolicy = "script-src 'none'; frame-src 'none'; object-src 'none'; base-uri 'none'"

// intercept answers a request. Every request of a page ends here; none goes to the network. The
// receiver is nil for a request that outlived its page.
func (v *visit) intercept(t *tab, paused *proto.FetchRequestPaused) {
	if v == nil || paused.Request == nil {
		go t.send(refusal(paused))
		return
	}
	if paused.ResourceType == proto.NetworkResourceTypeDocument && paused.FrameID == t.frameID {
		go t.send(v.document(paused))
		return
	}
	if strings.HasSuffix(paused.Request.URL, ".uiproof.test/favicon.ico") { // the browser's own request
		go t.send(answer(paused, webfile.File{Status: http.StatusNoContent}))
		return
	}
	v.asked.Add(1)
	v.answering.Add(1)
	go func() {
		reply := v.resource(paused)
		v.answering.Add(-1)
		t.send(reply)
	}()
}

func (p Page) file() webfile.File {
	return webfile.File{Status: http.StatusOK, Type: "text/html; charset=utf-8", Body: []byte(p.HTML)}
}

// document serves the page once. Any later navigation gets "no content", which leaves the page in place.
func (v *visit) document(paused *proto.FetchRequestPaused) proto.Request {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.served {
		v.leftFor = cmp.Or(v.leftFor, paused.Request.URL)
		return answer(paused, webfile.File{Status: http.StatusNoContent})
	}
	v.served = true
	file := v.page.file()
	if !v.inert {
		return answer(paused, file)
	}
	file.Body = []byte("<!doctype html>")
	return answer(paused, file, &proto.FetchHeaderEntry{Name: "Content-Security-Policy", Value: inertPolicy})
}

// Fetch answers a GET of the page. An address of its own origin is only a path. An error refuses the request.
func (p Page) Fetch(ctx context.Context, address string) (file webfile.File, err error) {
	if p.Served != nil {
		defer func() { p.Served(address, file) }()
	}
	if !strings.HasPrefix(address, "/") {
		if p.Assets == nil {
			return file, errors.New("pages reach no network")
		}
		return p.Assets.Get(ctx, address)
	}
	if own, err := url.Parse("https://page" + address); err == nil && p.Dir != "" {
		return webfile.FromFolder(p.Dir, own.Path), nil
	}
	return webfile.File{Status: http.StatusNotFound}, nil
}

func (v *visit) resource(paused *proto.FetchRequestPaused) proto.Request {
	request := capture.Request{Method: paused.Request.Method, URL: paused.Request.URL, Type: string(paused.ResourceType)}
	path, own := strings.CutPrefix(request.URL, v.origin+"/")
	if own {
		request.URL = "/" + path
	}
	if v.page.View != nil && request.URL == "/" && paused.ResourceType == proto.NetworkResourceTypeDocument {
		return v.page.View.answer(paused)
	}
	file := webfile.File{Status: http.StatusNotFound}
	var err error
	if request.Method == http.MethodGet {
		file, err = v.page.Fetch(v.ctx, request.URL)
	} else if !own {
		err = errors.New("only GET requests can go to other hosts")
	}
	reply := refusal(paused)
	if err == nil {
		request.Status, request.Rebuilt, request.Note, reply = file.Status, file.Rebuilt, file.Note, answer(paused, file)
	} else {
		request.Refused, request.Analytics = err.Error(), webfile.Analytics(request.URL)
		request.StandIn = paused.ResourceType == proto.NetworkResourceTypeImage && !request.Analytics
	}
	if request.StandIn {
		reply = answer(paused, webfile.StandIn(request.URL))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	// A refused script decides the verdict, so a flood of other requests must not crowd it out.
	decisive := err != nil && (request.Type == "Script" || request.Type == "Stylesheet")
	if (len(v.requests) < maxRequests || decisive && len(v.requests) < 2*maxRequests) && !slices.Contains(v.requests, request) {
		v.requests = append(v.requests, request)
	}
	return reply
}

// asServed adds to a request that the browser told of what only we know: why it was refused, or
// what it was answered with. The caller holds the lock.
func (v *visit) asServed(seen capture.Request) capture.Request {
	for _, request := range v.requests {
		if request.URL == seen.URL && request.Method == seen.Method && request.Type == seen.Type {
			return request
		}
	}
	return seen
}

func refusal(paused *proto.FetchRequestPaused) proto.Request {
	return proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonBlockedByClient}
}

func answer(paused *proto.FetchRequestPaused, file webfile.File, headers ...*proto.FetchHeaderEntry) proto.Request {
	headers = append(headers,
		&proto.FetchHeaderEntry{Name: "Cache-Control", Value: "no-store"},
		&proto.FetchHeaderEntry{Name: "Access-Control-Allow-Origin", Value: "*"})
	for name, value := range map[string]string{"Content-Type": file.Type, "Location": file.Location} {
		if value != "" {
			headers = append(headers, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return proto.FetchFulfillRequest{RequestID: paused.RequestID, ResponseCode: file.Status, ResponseHeaders: headers,
		Body: append([]byte{}, file.Body...)}
}
