package jsonrender

import (
	_ "embed"

	"github.com/uiproof/uiproof/internal/making/host/jsonui"
)

//go:embed instructions.txt
var instructions string

const (
	withData = `The data above is already in the state (a list is at "` + jsonui.ListPath + `"). Bind to it, and do not copy its values into
props or under /state. Add there only further state, such as a form's.`
	withoutData = `Put the content under /state, and bind to it.`
)

func (jsonRender) Instructions(hasData bool) string {
	if hasData {
		return instructions + withData
	}
	return instructions + withoutData
}
