package app

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

// metrics are the process's own registry. Every label comes from a small set in the code, and none from a user or a model.
type metrics struct {
	Options
	registry *prometheus.Registry

	turns, modelCalls, tokens, toolCalls *prometheus.CounterVec
	turnTime, modelTime                  prometheus.Histogram
	work, failed, held, up               *prometheus.Desc
}

func newMetrics(o Options) *metrics {
	m := &metrics{Options: o, registry: prometheus.NewRegistry()}
	counter := func(name, help, label string) *prometheus.CounterVec {
		c := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
		m.registry.MustRegister(c)
		return c
	}
	seconds := func(name, help string) prometheus.Histogram {
		h := prometheus.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: []float64{.1, .25, .5, 1, 2, 5, 10, 20, 60, 180, 600}})
		m.registry.MustRegister(h)
		return h
	}
	m.turns = counter("daren_turns_total", "Turns that have ended.", "state")
	m.modelCalls = counter("daren_model_calls_total", "Turns' calls of a model, each with its retries.", "outcome")
	m.tokens = counter("daren_model_tokens_total", "Tokens of those calls. Cached ones are part of the input.", "kind")
	m.toolCalls = counter("daren_tool_calls_total", "The model's calls of tools.", "status")
	m.turnTime = seconds("daren_turn_seconds", "How long turns took.")
	m.modelTime = seconds("daren_model_call_seconds", "How long calls of a model took.")
	m.work = prometheus.NewDesc("daren_queue_work", "Unfinished work in the store.", []string{"kind", "standing"}, nil)
	m.failed = prometheus.NewDesc("daren_queue_failed", "Work that was given up, and is still on record.", nil, nil)
	m.held = prometheus.NewDesc("daren_held_agencies", "Agencies whose work a restore is holding.", nil, nil)
	m.up = prometheus.NewDesc("daren_store_up", "Whether the store could be read.", nil, nil)
	m.registry.MustRegister(m, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4, ErrorLog: slog.NewLogLogger(m.Log.Handler(), slog.LevelWarn)})
}

// turnEnded counts a turn, and logs it without anything that was said.
func (m *metrics) turnEnded(ctx context.Context, task records.Task) {
	m.turns.WithLabelValues(string(task.State)).Inc()
	m.turnTime.Observe(task.Took.Seconds())
	for _, step := range task.Steps {
		outcome := "ok"
		if step.Error != "" {
			outcome = "failed"
		}
		m.modelCalls.WithLabelValues(outcome).Inc()
		m.modelTime.Observe(step.Took.Seconds())
		for kind, tokens := range map[string]int{"input": step.Input, "cached": step.Cached, "output": step.Output} {
			m.tokens.WithLabelValues(kind).Add(float64(max(0, tokens)))
		}
		for _, call := range step.Calls {
			m.toolCalls.WithLabelValues(call.Status).Inc()
		}
	}
	m.Log.InfoContext(ctx, "turn ended", "state", task.State, "took", task.Took, "steps", len(task.Steps))
}

// Describe implements [prometheus.Collector].
func (m *metrics) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{m.work, m.failed, m.held, m.up} {
		out <- desc
	}
}

// Collect implements [prometheus.Collector], for what the store says. Every replica reports the same.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	gauge := func(desc *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	work, failed, held := map[[2]string]int{}, 0, 0
	if err := m.DB.View(ctx, func(snapshot store.Reader) error {
		queue.Census(snapshot, m.Now(), func(w store.Work, standing queue.Standing) {
			kind, _, _ := strings.Cut(string(w.Kind), "/") // an agency's id follows
			work[[2]string{kind, string(standing)}]++
		})
		failed = len(queue.Failures(snapshot))
		for _, tenant := range records.Tenants(snapshot) {
			if records.Read(snapshot, access.System(tenant)).Restore().Held {
				held++
			}
		}
		return nil
	}); err != nil {
		gauge(m.up, 0)
		return
	}
	gauge(m.up, 1)
	gauge(m.failed, failed)
	gauge(m.held, held)
	for labels, n := range work {
		gauge(m.work, n, labels[:]...)
	}
}
