package browser

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/webfile"
)

// View is a document that is shown in the one frame of a page, and measured in the page's place. The
// page is served at "around." and the view's host name, and must let the frame fill the window.
type View struct {
	HTML string
	// Policy is its content security policy.
	Policy string
}

// address is where the tab goes to show the visit's page.
func (v *visit) address() string {
	if v.page.View == nil {
		return v.origin + "/"
	}
	return strings.Replace(v.origin, "://", "://around.", 1) + "/"
}

func (v *View) answer(paused *proto.FetchRequestPaused) proto.Request {
	file := webfile.File{Status: http.StatusOK, Type: "text/html; charset=utf-8", Body: []byte(v.HTML)}
	return answer(paused, file, &proto.FetchHeaderEntry{Name: "Content-Security-Policy", Value: v.Policy})
}

// enterWorld makes our isolated world in the document that is measured the tab's own.
func (t *tab) enterWorld(ctx context.Context) error {
	frame := t.frameID
	if t.hasView {
		tree, err := proto.PageGetFrameTree{}.Call(t.session(ctx))
		if err != nil {
			return err
		}
		if frames := tree.FrameTree.ChildFrames; len(frames) > 0 {
			frame = frames[0].Frame.ID
		}
	}
	world, err := proto.PageCreateIsolatedWorld{FrameID: frame, WorldName: worldName}.Call(t.session(ctx))
	if err == nil {
		t.world = world.ExecutionContextID
	}
	return err
}

// measured returns the document of a snapshot that stands for the page.
func (t *tab) measured(raw *rawSnapshot) *rawDocument {
	if inner := raw.Documents[0].Nodes.ContentDocumentIndex.Value; t.hasView && len(inner) > 0 && inner[0] < len(raw.Documents) {
		return &raw.Documents[inner[0]]
	}
	return &raw.Documents[0]
}

// sizeView gives the view's frame a height, as a host does that follows its content. Zero is that of the window.
func (t *tab) sizeView(ctx context.Context, height float64) error {
	return t.session(ctx).all(proto.RuntimeEvaluate{
		Expression: fmt.Sprintf(`document.querySelector("iframe").style.minHeight = "%.0fpx"`, height)})
}
