package capture

// Drawing is what has been painted on a canvas since it was last cleared, but for its text.
type Drawing struct {
	// Width and Height are the canvas's own pixels, which are stretched over its box.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Shapes are in the order of painting.
	Shapes []Shape `json:"shapes"`
	// Used is set once a script has asked for a context to draw with.
	Used bool `json:"used"`
	// Partial is set if it may show more than its shapes: a picture, WebGL, or more shapes than are noted.
	Partial bool `json:"partial"`
}

// Shape is one path that was filled or stroked.
type Shape struct {
	// Path is SVG path data. Corners that roundRect or arcTo rounded are sharp in it.
	Path string `json:"path"`
	// Matrix takes the path to the canvas's pixels. Its cells are those of CSS's matrix().
	Matrix [6]float64 `json:"matrix"`
	// Color is a CSS colour. For a gradient it is the most opaque of its stops, and for a pattern it is empty.
	Color string `json:"colour"`
	// Alpha is the opacity that was applied to the colour.
	Alpha float64 `json:"alpha"`
	// LineWidth is 0 for a fill. It is in the canvas's pixels, as are Dash, DashOffset and Clip.
	LineWidth  float64   `json:"lineWidth"`
	Dash       []float64 `json:"dash"`
	DashOffset float64   `json:"dashOffset"`
	// Clip bounds the area to which painting was confined. It is nil if there was none.
	Clip *Rect `json:"clip"`
}
