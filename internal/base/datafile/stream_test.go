package datafile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

func streamed(extension, content string) (string, error) {
	list := &datatree.Node{Kind: datatree.List}
	err := streams[extension](func() (io.Reader, error) { return strings.NewReader(content), nil }, func(item *datatree.Node, broken error) error {
		if broken == nil {
			list.Items = append(list.Items, item)
		}
		return broken
	})
	return string(list.JSON()), err
}

func TestAStreamReadsAsTheWholeFileDoes(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a\tb\r\nÅ\t1\r\nB\t2\r\nC\t3\r\n")
	for _, c := range [][2]string{
		{".jsonl", "\uFEFF{\"b\":1.10,\"a\":2}\r\n\r\n\uFEFF[1]\n\"last\""},
		{".json", "[{\"b\":1.10},\n{\"a\":[[]]}]\n"},
		{".csv", "sep=;\r\nExport\r\n\r\ncode;price;note\r\n12;1,234;\"two\r\nlines\"\r\n13;2;\r\n14;3;\r\n007;9,50;x\r\n"},
		{".tsv", wide},
	} {
		whole, err := Parse("rows"+c[0], []byte(c[1]))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := streamed(c[0], c[1]); err != nil || got != string(whole.JSON()) {
			t.Errorf("%q\n got %s, %v\nwant %s", c[1], got, err, whole.JSON())
		}
	}
	if got, err := streamed(".json", `{"meta":{"pages":[1]},"data":[{"a":1}],"n":1}`); got != `[{"a":1}]` || err != nil {
		t.Errorf("the list of an API's answer: %s, %v", got, err)
	}
}

func TestAStreamNamesItsFault(t *testing.T) {
	for _, c := range [][3]string{
		{".jsonl", "{}\n{'a':1}", "line 2: JSON needs double quotes"},
		{".jsonl", "{}\n\"caf\xe9\"", "line 2: it is not UTF-8"},
		{".json", `[{},{"a":1,"a":2}]`, `item 2: the key "a" stands twice`},
		{".json", `[{},`, "item 2: "},
		{".json", `{"a":[],"b":[]}`, "no list"},
		{".csv", "a,b\n1,x\n2,y\n3\n", "line 4 has fewer cells"},
		{".csv", "a,b\n1,x\n2,y\n3,\"open\n", "line 4: a cell opens a quote"},
	} {
		if _, err := streamed(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAGzippedFileHasTheLimitsOfWhatItHolds(t *testing.T) {
	pack := func(content string) []byte {
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
		_, _ = io.WriteString(writer, content)
		_ = writer.Close()
		return packed.Bytes()
	}
	for name, c := range map[string]struct {
		content []byte
		items   int
		want    error
	}{
		"a.jsonl.gz":     {pack("{}\n{}"), 2, nil},
		"a.json.gz":      {pack("[1,2]"), 2, nil},
		"a.csv.GZ":       {pack("a,b\n1,2\n"), 1, nil},
		"plain.jsonl.gz": {[]byte("{}"), 1, nil},
		"cut.jsonl.gz":   {pack("{}\n{}")[:15], 0, errBadGzip},
		"large.jsonl.gz": {pack("{}\n" + strings.Repeat(" ", MaxSize+1<<20)), 1, errItemTooLarge},
	} {
		path, items := filepath.Join(t.TempDir(), name), 0
		if err := os.WriteFile(path, c.content, 0o644); err != nil {
			t.Fatal(err)
		}
		err := EachItem(path, func(_ *datatree.Node, broken error) error {
			items++
			return broken
		})
		if items != c.items || !errors.Is(err, c.want) {
			t.Errorf("%s: %d items, and then %v", name, items, err)
		}
	}
}

func TestOnlyAnItemIsBoundInSize(t *testing.T) {
	path, line := filepath.Join(t.TempDir(), "log.jsonl"), `"`+strings.Repeat("x", 1<<20)+"\"\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(line, 33)+strings.Repeat(" ", MaxSize+1<<20)), 0o644); err != nil {
		t.Fatal(err)
	}
	items := 0
	err := EachItem(path, func(*datatree.Node, error) error {
		items++
		return nil
	})
	if items != 33 || !errors.Is(err, errItemTooLarge) {
		t.Errorf("%d items, and then %v", items, err)
	}
}
