package datafile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"
)

var errBadGzip = errors.New("the gzip file is damaged or cut off; download it again")

// Unpacked returns a file's name without .gz.
func Unpacked(name string) string {
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// gunzipped unpacks a file, unless a download has done so and kept its name.
func gunzipped(packed large) large {
	return func() (io.Reader, error) {
		raw, err := packed()
		if err != nil {
			return nil, err
		}
		content := bufio.NewReader(raw)
		if mark, _ := content.Peek(2); string(mark) != "\x1f\x8b" { // an error comes again with the first read
			return content, nil
		}
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return nil, errBadGzip
		}
		return gzipReader{unpacked}, nil
	}
}

// gzipReader keeps a damaged archive from being taken for a damaged item.
type gzipReader struct{ io.Reader }

func (r gzipReader) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errBadGzip
	}
	return n, err
}
