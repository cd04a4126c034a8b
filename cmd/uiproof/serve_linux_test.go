package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/uiproof/uiproof/results"
)

const oneViewport = `viewports = [{ id = "desktop", width = 1280, height = 800 }]`

// served is "uiproof serve" at one viewport.
type served struct {
	*program
	url    string
	client *http.Client
}

func startServing(tb testing.TB) served {
	tb.Helper()
	config := filepath.Join(tb.TempDir(), "uiproof.toml")
	p := programOf(tb, exec.Command(os.Args[0], "serve", "--listen", "127.0.0.1:0", "-c", config), "")
	log, err := p.StderrPipe()
	if err == nil {
		err = os.WriteFile(config, []byte(oneViewport), 0o644)
	}
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = p.Process.Kill() })
	line, _ := bufio.NewReader(log).ReadString('\n')
	url, ready := strings.CutPrefix(strings.TrimSpace(line), "uiproof: listening on ")
	if !ready {
		tb.Fatal(line)
	}
	return served{p, url, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}}
}

type verdict struct {
	status   int
	Verdict  results.Verdict
	Findings []results.Finding
}

func (s served) check(tb testing.TB, page, data []byte) (got verdict) {
	asked, _ := json.Marshal(map[string]any{"output": string(page), "data": json.RawMessage(data)})
	response, err := s.client.Post(s.url+"/v1/check", "application/json", bytes.NewReader(asked))
	if err != nil {
		tb.Error(err)
		return got
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	got.status = response.StatusCode
	if err := json.Unmarshal(answer, &got); err != nil {
		tb.Error(err)
	}
	return got
}

func TestTheServiceOutlivesItsBrowserAndEndsOnSIGTERM(t *testing.T) {
	s, page := startServing(t), []byte(`<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1></main><script></script></html>`)
	for range 4 {
		if got := s.check(t, page, nil); got.Verdict != results.Passed {
			t.Fatalf("%+v", got)
		}
		for _, pid := range s.browsers() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	_ = s.Process.Signal(syscall.SIGTERM)
	s.expectCleanExit(t, 0)
}

// signed returns the pages of the corpus over and over. Each logs its own number, which its answer then quotes.
func signed(b *testing.B) func(int) []byte {
	page := corpusPages(b)
	return func(i int) []byte {
		return bytes.Replace(page(i), []byte("</body>"), fmt.Appendf(nil, `<script>console.error("page %d")</script></body>`, i), 1)
	}
}

func (v verdict) isFor(i int) bool {
	return slices.ContainsFunc(v.Findings, func(f results.Finding) bool { return strings.Contains(f.Message+" ", fmt.Sprintf("page %d ", i)) })
}

// BenchmarkServeBesideRun has 8 callers post 2,000 distinct pages, and "uiproof run" check the same.
func BenchmarkServeBesideRun(b *testing.B) {
	const pages, callers = 2000, 8
	page := signed(b)
	for b.Loop() {
		s, started := startServing(b), time.Now()
		var next atomic.Int32
		var all sync.WaitGroup
		var memory [pages / 500][2]float64
		for range callers {
			all.Go(func() {
				for i := int(next.Add(1)) - 1; i < pages; i = int(next.Add(1)) - 1 {
					if got := s.check(b, page(i), nil); !got.isFor(i) {
						b.Errorf("page %d got %+v", i, got)
					}
					if i%500 == 499 {
						memory[i/500] = [2]float64{megabytes(s.Process.Pid), megabytes(s.browsers()...)}
					}
				}
			})
		}
		all.Wait()
		b.ReportMetric(pages/time.Since(started).Seconds(), "served/s")
		b.Logf("megabytes of the service and of its browser, after each 500 pages: %.0f", memory)
		_ = s.Process.Kill()
		run := newProgram(b, pages, page, oneViewport)
		started = time.Now()
		if err := run.Run(); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(pages/time.Since(started).Seconds(), "run/s")
	}
}

// BenchmarkServeOverloaded posts pages for 10 seconds at ten times the rate at which the service has just checked some.
func BenchmarkServeOverloaded(b *testing.B) {
	s, page := startServing(b), signed(b)
	var mu sync.Mutex
	var refusals []float64
	post := func(pages int, gap time.Duration) {
		var all sync.WaitGroup
		for i, started := 0, time.Now(); i < pages; i++ {
			time.Sleep(time.Until(started.Add(time.Duration(i) * gap)))
			all.Go(func() {
				html, sent := page(i), time.Now()
				got := s.check(b, html, nil)
				mu.Lock()
				defer mu.Unlock()
				if got.status == http.StatusTooManyRequests {
					refusals = append(refusals, time.Since(sent).Seconds()*1000)
				} else if !got.isFor(i) {
					b.Errorf("page %d got %+v", i, got)
				}
			})
		}
		all.Wait()
	}
	post(10, 0)
	started := time.Now()
	post(30, 0)
	gap := time.Since(started) / 30 / 10
	for b.Loop() {
		posted := int(10 * time.Second / gap)
		post(posted, gap)
		slices.Sort(refusals)
		b.ReportMetric(float64(posted-len(refusals)), "answered")
		b.ReportMetric(float64(len(refusals)), "refused")
		b.ReportMetric(refusals[len(refusals)/2], "median-ms/refusal")
		b.ReportMetric(refusals[len(refusals)*99/100], "p99-ms/refusal")
	}
}

// BenchmarkServeWarmCall times the demo's flights page with its data, from the caller's side.
func BenchmarkServeWarmCall(b *testing.B) {
	page, _ := os.ReadFile("../../fixtures/demo/pages/flights/1.html")
	data, _ := os.ReadFile("../../scenarios/demo/flights.json")
	s := startServing(b)
	s.check(b, page, data)
	var times []float64
	for b.Loop() {
		for range 15 {
			started := time.Now()
			if got := s.check(b, page, data); got.Verdict != results.Passed {
				b.Fatalf("%+v", got)
			}
			times = append(times, time.Since(started).Seconds())
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-s/call")
}
