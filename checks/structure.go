package checks

import (
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// structure counts the parent>child pairs of tags that are rendered.
func structure(dom *capture.DOM) map[string]int {
	pairs := map[string]int{}
	for _, node := range dom.Nodes {
		if node.Tag != "" && node.Parent >= 0 && node.Style != nil && !strings.HasPrefix(node.Tag, "::") {
			pairs[dom.Nodes[node.Parent].Tag+">"+node.Tag]++
		}
	}
	return pairs
}
