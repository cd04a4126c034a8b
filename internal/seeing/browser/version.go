package browser

import (
	"fmt"
	"strconv"
	"strings"
)

// lowestVersion is the oldest major version of Chromium, and so of Chrome and Edge, that is accepted.
const lowestVersion = 128

// checkVersion takes a product such as "HeadlessChrome/156.0.8078.4". One that it cannot read passes.
func checkVersion(product string) error {
	_, version, _ := strings.Cut(product, "/")
	major, _, _ := strings.Cut(version, ".")
	if number, err := strconv.Atoi(major); err == nil && number < lowestVersion {
		return fmt.Errorf(`it is %s, and uiproof needs version %d or later; update it, or run "uiproof doctor --download-browser"`, product, lowestVersion)
	}
	return nil
}
