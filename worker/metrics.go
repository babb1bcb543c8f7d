package worker

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// scrapeTimeout keeps a scrape from hanging while Postgres is down.
const scrapeTimeout = 2 * time.Second

// A reason is why a pack was dispatched again.
type reason string

const (
	reasonLapsed  reason = "claim_lapsed"
	reasonMissing reason = "task_missing"
	reasonStuck   reason = "task_stuck"
)

// metrics holds the worker's Prometheus metrics. To bound the number of series, labels come from fixed sets, and are
// never a batch or a path.
type metrics struct {
	files, verdicts, failedAttempts, redispatches *prometheus.CounterVec
	solveTime                                     prometheus.Histogram
	stored                                        storedCollector
}

func newMetrics(db *store.Store) *metrics {
	return &metrics{
		files: counter("puzzleq_files_total", "Files whose outcome this worker recorded.",
			"outcome", store.Solved, store.Invalid, store.Failed),
		verdicts: counter("puzzleq_verdicts_total", "Solved files that this worker recorded.",
			"verdict", store.Match, store.Mismatch, store.Unchecked),
		failedAttempts: counter("puzzleq_failed_attempts_total", "Failed attempts that this worker recorded.", "cause", store.Causes()...),
		redispatches: counter("puzzleq_redispatches_total", "Packs that this worker put back into the queue.",
			"reason", reasonLapsed, reasonMissing, reasonStuck),
		solveTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "puzzleq_solve_seconds", Help: "Time to read and solve one file.", Buckets: prometheus.ExponentialBuckets(1e-5, 4, 14),
		}),
		stored: storedCollector{
			db:       db,
			files:    prometheus.NewDesc("puzzleq_backlog_files", "Unfinished files of all batches.", []string{"state"}, nil),
			age:      prometheus.NewDesc("puzzleq_oldest_waiting_pack_seconds", "How long the oldest due pack has waited for a worker.", nil, nil),
			verdicts: prometheus.NewDesc("puzzleq_solved_files", "The current solved files of all batches.", []string{"verdict"}, nil),
		},
	}
}

// counter returns a counter whose series all start at zero, so that the first event shows as an increase.
func counter[V ~string](name, help, label string, values ...V) *prometheus.CounterVec {
	vector := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	for _, value := range values {
		vector.WithLabelValues(string(value))
	}
	return vector
}

func (m *metrics) count(states map[store.State]int, verdicts map[store.Verdict]int, failures []*attempt) {
	for state, files := range states {
		m.files.WithLabelValues(string(state)).Add(float64(files))
	}
	for verdict, files := range verdicts {
		m.verdicts.WithLabelValues(string(verdict)).Add(float64(files))
	}
	for _, failure := range failures {
		m.failedAttempts.WithLabelValues(string(failure.cause)).Inc()
	}
}

func (m *metrics) time(attempts []attempt) {
	for i := range attempts {
		m.solveTime.Observe(attempts[i].elapsed.Seconds())
	}
}

// A storedCollector reads its gauges from Postgres at each scrape. It leaves out those whose query fails.
type storedCollector struct {
	db                   *store.Store
	files, age, verdicts *prometheus.Desc
}

func (c storedCollector) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- c.files
	descriptions <- c.age
	descriptions <- c.verdicts
}

func (c storedCollector) Collect(samples chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(postgres.Waiting(context.Background()), scrapeTimeout)
	defer cancel()
	gauge := func(description *prometheus.Desc, files int64, label string) {
		samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(files), label)
	}
	backlog, err := c.db.Backlog(ctx)
	if err != nil {
		return
	}
	gauge(c.files, backlog.Queued, string(store.Queued))
	gauge(c.files, backlog.Running, string(store.Running))
	gauge(c.files, backlog.Paused, "paused")
	samples <- prometheus.MustNewConstMetric(c.age, prometheus.GaugeValue, backlog.OldestWait.Seconds())

	batches, err := c.db.Batches(ctx)
	if err != nil {
		return
	}
	var solved, matched, mismatched int64
	for _, b := range batches {
		solved, matched, mismatched = solved+b.Solved, matched+b.Matched, mismatched+b.Mismatched
	}
	gauge(c.verdicts, matched, string(store.Match))
	gauge(c.verdicts, mismatched, string(store.Mismatch))
	gauge(c.verdicts, solved-matched-mismatched, string(store.Unchecked))
}

// serveMetrics serves until ctx ends. The worker is ready while it is taking tasks and both servers are healthy.
func (w *worker) serveMetrics(ctx, taking context.Context) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(w.metrics.files, w.metrics.verdicts, w.metrics.failedAttempts, w.metrics.redispatches, w.metrics.solveTime, w.metrics.stored,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprintln(out, "alive") })
	routes.HandleFunc("GET /readyz", func(out http.ResponseWriter, _ *http.Request) {
		switch {
		case taking.Err() != nil:
			http.Error(out, "stopping", http.StatusServiceUnavailable)
		case !w.postgres.fine():
			http.Error(out, "waiting for Postgres", http.StatusServiceUnavailable)
		case !w.redis.fine(), !w.pause.fine():
			http.Error(out, "waiting for Redis", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(out, "ready")
		}
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	w.log.Info("serving metrics", "address", w.options.Metrics.Addr().String())
	if err := server.Serve(w.options.Metrics); ctx.Err() == nil {
		w.log.Error("metrics are no longer served", "error", err)
	}
}
