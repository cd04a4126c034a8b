// Package thumb makes compact copies of screenshots.
package thumb

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
)

const (
	// maxPixels is that of the largest screenshot. A saved result can hold any file.
	maxPixels = 4000 * 16_000
	quality   = 70
)

// Decode reads a PNG.
func Decode(content []byte) (image.Image, error) {
	size, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	if size.Width*size.Height > maxPixels {
		return nil, errors.New("the picture is larger than any screenshot")
	}
	return png.Decode(bytes.NewReader(content))
}

// JPEG returns a part of a picture, halved in size for as long as it is wider than maxWidth. Halving keeps text
// sharper than other scales do.
func JPEG(picture image.Image, part image.Rectangle, maxWidth int) []byte {
	part = part.Intersect(picture.Bounds())
	copied := image.NewRGBA(image.Rect(0, 0, max(part.Dx(), 1), max(part.Dy(), 1)))
	draw.Draw(copied, copied.Bounds(), picture, part.Min, draw.Src)
	for size := copied.Bounds(); size.Dx() > maxWidth; size = copied.Bounds() {
		half := image.NewRGBA(image.Rect(0, 0, size.Dx()/2, max(size.Dy()/2, 1)))
		draw.ApproxBiLinear.Scale(half, half.Bounds(), copied, size, draw.Src, nil)
		copied = half
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, copied, &jpeg.Options{Quality: quality}) // fails only beyond 65,535 pixels a side, and then gives nothing
	return encoded.Bytes()
}
