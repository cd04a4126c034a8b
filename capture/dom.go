package capture

// DOM is the tree of a page as it is rendered: shadow roots, slots, frames and pseudo-elements
// stand where a person sees them. Boxes are in the coordinates of the screenshot.
type DOM struct {
	// Nodes are in document order. The first is the root element.
	Nodes []Node
	// Viewport is the part of the page in view, and Content all that can be scrolled to.
	Viewport, Content Rect
	// Scrolled holds the page again at each place where scrolling changed it, if that showed more of it.
	Scrolled []*DOM
}

// CanvasText is the tag of a child that a canvas gets for each text that was drawn on it. Its
// box lies around the text, and its style's Rotate says how the text is turned in that.
const CanvasText = "::text"

// Node is an element, a pseudo-element or a piece of text.
type Node struct {
	// ID is the same for a node in every DOM of one capture.
	ID int
	// Parent is an index into Nodes, and -1 for the root.
	Parent int
	// Tag is in lower case: "td", "::before", or empty for text.
	Tag   string
	Attrs map[string]string
	// Text is the content of a text node, after text-transform if it is rendered.
	Text string
	// Source is the content of a text node before text-transform, where that differs.
	Source string
	// Value is the live value of an input or a textarea.
	Value string
	// Selected is set for a selected option and a checked input.
	Selected bool
	// Clickable is set for a node that reacts to a click.
	Clickable bool
	// Style is nil for a node that is not rendered. Text has the style of its element.
	Style *Style
	// Box is the border box, after transforms.
	Box Rect
	// Client is the padding box less scroll bars, relative to Box and before transforms.
	Client Rect
	// Scroll holds the scroll offset and the size of the scrollable content.
	Scroll Rect
	// Lines are the boxes of a text node.
	Lines []Line
	// Layer is the order of painting. Nodes of one layer are painted together.
	Layer int
	// Drawing is set for a canvas that was watched while the page drew on it.
	Drawing *Drawing
}

// Line is a stretch of a text node on one line. Start and End are byte offsets into its Text.
type Line struct {
	Start, End int
	Box        Rect
}

// Style holds computed values, as the browser prints them. Each tag names the CSS property.
type Style struct {
	Display            string `css:"display"`
	Position           string `css:"position"`
	ZIndex             string `css:"z-index"`
	Visibility         string `css:"visibility"`
	ContentVisibility  string `css:"content-visibility"`
	Opacity            string `css:"opacity"`
	Color              string `css:"-webkit-text-fill-color"`
	TextStrokeWidth    string `css:"-webkit-text-stroke-width"`
	TextShadow         string `css:"text-shadow"`
	Fill               string `css:"fill"`
	FillOpacity        string `css:"fill-opacity"`
	Stroke             string `css:"stroke"`
	StrokeOpacity      string `css:"stroke-opacity"`
	StrokeWidth        string `css:"stroke-width"`
	StrokeDashArray    string `css:"stroke-dasharray"`
	StrokeDashOffset   string `css:"stroke-dashoffset"`
	BackgroundColor    string `css:"background-color"`
	BackgroundImage    string `css:"background-image"`
	BackgroundClip     string `css:"background-clip"`
	BackgroundSize     string `css:"background-size"`
	BorderRadius       string `css:"border-top-left-radius"`
	ColorScheme        string `css:"color-scheme"`
	OverflowX          string `css:"overflow-x"`
	OverflowY          string `css:"overflow-y"`
	TextOverflow       string `css:"text-overflow"`
	LineClamp          string `css:"-webkit-line-clamp"`
	Clip               string `css:"clip"`
	ClipPath           string `css:"clip-path"`
	Transform          string `css:"transform"`
	Rotate             string `css:"rotate"`
	BackfaceVisibility string `css:"backface-visibility"`
	Filter             string `css:"filter"`
	BackdropFilter     string `css:"backdrop-filter"`
	BlendMode          string `css:"mix-blend-mode"`
	FontSize           string `css:"font-size"`
	FontFamily         string `css:"font-family"`
	FontWeight         string `css:"font-weight"`
	WhiteSpace         string `css:"white-space-collapse"`
	Direction          string `css:"direction"`
	PointerEvents      string `css:"pointer-events"`
	Appearance         string `css:"appearance"`
	PaddingLeft        string `css:"padding-left"`
	AnimationCount     string `css:"animation-iteration-count"`
	TransitionProperty string `css:"transition-property"`
	TransitionDuration string `css:"transition-duration"`
	PaddingTop         string `css:"padding-top"`
	PaddingBottom      string `css:"padding-bottom"`
	PaddingRight       string `css:"padding-right"`
	Cursor             string `css:"cursor"`
	WritingMode        string `css:"writing-mode"`
}
