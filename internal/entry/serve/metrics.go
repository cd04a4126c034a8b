package serve

import (
	"fmt"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/uiproof/uiproof/results"
)

// measures are the service's metrics. No label holds text that a request chose.
type measures struct {
	set             *metrics.Set
	seconds, scores *metrics.PrometheusHistogram
}

func newMeasures(accepted chan struct{}) *measures {
	metrics.ExposeMetadata(true)
	m := &measures{set: metrics.NewSet()}
	m.seconds = m.set.NewPrometheusHistogramExt("uiproof_check_seconds", []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60})
	m.scores = m.set.NewPrometheusHistogramExt("uiproof_score", []float64{0.1, 0.25, 0.49, 0.6, 0.7, 0.8, 0.9, 0.99})
	m.set.NewGauge("uiproof_requests_accepted", func() float64 { return float64(len(accepted)) })
	m.set.NewGauge("uiproof_requests_capacity", func() float64 { return float64(cap(accepted)) })
	for _, verdict := range []results.Verdict{results.Passed, results.Failed, results.Blocked} {
		m.verdicts(verdict) // so that a rate has a zero to start from
	}
	return m
}

func (m *measures) verdicts(verdict results.Verdict) *metrics.Counter {
	return m.set.GetOrCreateCounter(fmt.Sprintf("uiproof_checks_total{verdict=%q}", verdict))
}

func (m *measures) checked(run *results.Run, took time.Duration) {
	m.verdicts(run.Verdict).Inc()
	m.seconds.Update(took.Seconds())
	if run.Score != nil {
		m.scores.Update(*run.Score)
	}
	names := map[string]bool{}
	for _, finding := range run.Findings {
		if finding.Level != results.Off {
			names[fmt.Sprintf("uiproof_faults_total{rule=%q,level=%q}", finding.Rule, finding.Level)] = true
		}
	}
	for name := range names {
		if metrics.ValidateMetric(name) == nil {
			m.set.GetOrCreateCounter(name).Inc()
		}
	}
}

func (m *measures) refused(status int) {
	m.set.GetOrCreateCounter(fmt.Sprintf(`uiproof_refusals_total{status="%d"}`, status)).Inc()
}

func (m *measures) write(w http.ResponseWriter, _ *http.Request) *refusal {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
	return nil
}
