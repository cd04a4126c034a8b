package a2ui

import (
	_ "embed"

	"github.com/uiproof/uiproof/internal/making/host/jsonui"
)

//go:embed instructions.txt
var instructions string

const (
	withData = `The data above is already in the surface's data model (a list is at "` + jsonui.ListPath + `"). Bind to it, and do not copy its
values into components or into updateDataModel. Use updateDataModel only for further state, such as a form's.`
	withoutData = `Put the content in the data model with updateDataModel, and bind to it.`
)

func (*a2ui) Instructions(hasData bool) string {
	if hasData {
		return instructions + withData
	}
	return instructions + withoutData
}
