package worker

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/store"
)

// scrapeTimeout keeps a scrape from hanging while Postgres is away.
const scrapeTimeout = 2 * time.Second

// A reason is why a pack was dispatched again.
type reason string

const (
	reasonLapsed  reason = "claim_lapsed"
	reasonMissing reason = "task_missing"
	reasonStuck   reason = "task_stuck"
)

// metrics has labels from fixed sets only: never a batch or a path.
type metrics struct {
	files, failedTries, redispatches *prometheus.CounterVec
	solveTime                        prometheus.Histogram
	backlog                          backlogCollector
}

func newMetrics(db *store.Store) *metrics {
	return &metrics{
		files: counter("puzzleq_files_total", "Files whose outcome this worker recorded.",
			"outcome", store.Solved, store.Invalid, store.Failed),
		failedTries: counter("puzzleq_failed_attempts_total", "Attempts that failed in this worker.",
			"cause", store.Timeout, store.Panic, store.Damaged),
		redispatches: counter("puzzleq_redispatches_total", "Packs that this worker put back into the queue.",
			"reason", reasonLapsed, reasonMissing, reasonStuck),
		solveTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "puzzleq_solve_seconds", Help: "Time to read and solve one file.", Buckets: prometheus.ExponentialBuckets(1e-5, 4, 14),
		}),
		backlog: backlogCollector{
			db:    db,
			files: prometheus.NewDesc("puzzleq_backlog_files", "Unfinished files of all batches.", []string{"state"}, nil),
			age:   prometheus.NewDesc("puzzleq_oldest_waiting_pack_seconds", "How long the oldest due pack has waited for a worker.", nil, nil),
		},
	}
}

// counter starts every series at zero, so that the first event shows as an increase.
func counter[V ~string](name, help, label string, values ...V) *prometheus.CounterVec {
	vector := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	for _, value := range values {
		vector.WithLabelValues(string(value))
	}
	return vector
}

func (m *metrics) observe(outcomes map[store.State]int, tries []ledger.Try) {
	for state, files := range outcomes {
		m.files.WithLabelValues(string(state)).Add(float64(files))
	}
	for _, try := range tries {
		m.solveTime.Observe(try.Elapsed.Seconds())
		if try.Cause != "" {
			m.failedTries.WithLabelValues(string(try.Cause)).Inc()
		}
	}
}

// A backlogCollector asks Postgres at each scrape, and reports nothing when it cannot.
type backlogCollector struct {
	db         *store.Store
	files, age *prometheus.Desc
}

func (c backlogCollector) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- c.files
	descriptions <- c.age
}

func (c backlogCollector) Collect(samples chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	backlog, err := c.db.Backlog(ctx)
	if err != nil {
		return
	}
	samples <- prometheus.MustNewConstMetric(c.files, prometheus.GaugeValue, float64(backlog.Queued), string(store.Queued))
	samples <- prometheus.MustNewConstMetric(c.files, prometheus.GaugeValue, float64(backlog.Running), string(store.Running))
	samples <- prometheus.MustNewConstMetric(c.age, prometheus.GaugeValue, backlog.OldestWait.Seconds())
}

// serveMetrics serves until ctx ends. The worker is ready while it is taking tasks and both servers are well.
func (w *worker) serveMetrics(ctx, taking context.Context) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(w.metrics.files, w.metrics.failedTries, w.metrics.redispatches, w.metrics.solveTime, w.metrics.backlog,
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
