package scenarios

import (
	"fmt"
	"os"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// checkSteps finds the faults of steps that show only in a file: in a struct, an nth of zero means none,
// and there is no folder to look in. The node is the table that has the steps.
func (l *loader) checkSteps(place string, steps []Step, node *datatree.Node) {
	for i, step := range steps {
		key := fmt.Sprintf("%ssteps[%d]", place, i)
		for _, name := range []string{"target", "fingerprint", "total"} {
			l.checkNth(key+"."+name, node.Get("steps").Items[i].Get(name))
		}
		if step.Action != "upload" {
			continue
		}
		if step.Value != nil {
			l.checkUpload(key+".value", *step.Value)
		}
		for _, file := range step.Files {
			l.checkUpload(key+".files", file)
		}
	}
}

func (l *loader) checkNth(key string, target *datatree.Node) {
	if target == nil {
		return
	}
	if nth := target.Get("nth"); nth != nil && nth.Text == "0" {
		l.add(key+".nth", nthFromOne)
	}
	l.checkNth(key+".within", target.Get("within"))
}

func (l *loader) checkUpload(key, file string) {
	path := l.config.Resolve(file)
	if info, err := os.Stat(path); file != "" && (err != nil || !info.Mode().IsRegular()) {
		l.add(key, "there is no file %s to upload%s", path, nearestFile(path))
	}
}
