package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/workload"
)

// pages times the site on a large batch as soon as it is stored: once solved, and once with every file failed.
func (b *bench) pages(ctx context.Context) error {
	large := 10 * b.files
	archive, err := b.generate(ctx, "untidy.tar", "untidy", strconv.Itoa(large))
	if err != nil {
		return err
	}
	file := "?batch=bench&path=" + workload.UntidyPath(large/2)
	for _, round := range []struct {
		state, stored string
		flags, routes []string
	}{
		{"solved", `files WHERE state IN ('solved', 'invalid')`, nil, []string{"/file" + file, "/file/picture" + file}},
		{"failed", `files WHERE state = 'failed'`, []string{"--timeout", "1ns", "--max-attempts", "1"}, []string{"/file" + file}},
	} {
		err := b.freshDatabase(ctx)
		if err == nil {
			_, err = measure(b.command(ctx, append([]string{"run", archive, "--name", "bench"}, round.flags...)...), 1)
		}
		if err == nil { // a second run, of one file
			_, err = measure(b.command(ctx, append([]string{"retry", "bench", workload.UntidyPath(large / 3), "--all", "--wait"}, round.flags...)...), 1)
		}
		if err == nil {
			err = b.timePages(ctx, round.state, append(listings(large), round.routes...))
		}
		if err == nil {
			err = b.expectRows(ctx, round.stored, large)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// listings returns the pages that sum up or list a batch: each filter, with searches
// that match no path, the last one, those of the last folder, a scattered few and all.
func listings(files int) []string {
	last := workload.UntidyPath(files - 1)
	routes := []string{"/", "/batch?name=bench", "/files?batch=bench&run=1&q=&", "/files?batch=bench&run=2"}
	for _, filter := range []string{
		"", "only=problems", "only=warnings", "state=solved", "state=failed", "cause=timeout", "cause=panic",
		"verdict=unchecked", "verdict=match", "kind=game", "kind=game&only=problems", "after=" + path.Dir(last), "before=" + path.Dir(last),
	} {
		for _, search := range []string{"", "nothing", path.Base(last), path.Dir(last), "777", ".IN"} {
			routes = append(routes, "/files?batch=bench&q="+search+"&"+filter)
		}
	}
	return routes
}

// timePages judges the slowest of the routes' medians, apart for those that sweep.
func (b *bench) timePages(ctx context.Context, state string, routes []string) error {
	site, stop, err := b.serve(ctx)
	if err != nil {
		return err
	}
	rivals := make([]rival, len(routes))
	for i, route := range routes {
		rivals[i] = func() (sample, error) { return fetch(ctx, site+route) }
	}
	m, err := inTurns(b.rounds, rivals...)
	if err := errors.Join(err, stop()); err != nil {
		return err
	}
	title := fmt.Sprintf("%d pages of %s files", len(routes), state)
	b.note(title+": the median", "%.3g ms", milliseconds(median(m, func(s sample) time.Duration { return s.wall })))
	slowest := map[bool]int{false: 0, true: slices.IndexFunc(routes, sweeps)}
	for i, route := range routes {
		if kind := sweeps(route); m[i].wall > m[slowest[kind]].wall {
			slowest[kind] = i
		}
	}
	b.judge(title+": "+routes[slowest[false]], milliseconds(m[slowest[false]].wall), target{300, 300, " ms"})
	b.judge(title+": "+routes[slowest[true]], milliseconds(m[slowest[true]].wall), target{1000, 300, " ms"})
	return nil
}

// sweeps reports a page with a search, or with a filter that few files pass and no index serves.
func sweeps(route string) bool {
	searches := strings.HasPrefix(route, "/files") && !strings.Contains(route, "q=&")
	return searches || strings.Contains(route, "verdict=match") || strings.Contains(route, "only=warnings")
}

var pageToken = rand.Text()

// serve starts the site on a free port, which its first log line gives.
func (b *bench) serve(ctx context.Context) (site string, stop func() error, err error) {
	cmd := b.command(ctx, "serve", "--addr", "127.0.0.1:0", "--log-format", "json")
	cmd.Env = append(os.Environ(), "PUZZLEQ_TOKEN="+pageToken)
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() error {
		err := cmd.Process.Kill()
		_ = cmd.Wait()
		return err
	}
	line, _ := bufio.NewReader(log).ReadBytes('\n')
	var started struct{ URL string }
	if json.Unmarshal(line, &started) != nil || started.URL == "" {
		return "", nil, errors.Join(fmt.Errorf("serve did not start: %s", line), stop())
	}
	return started.URL, stop, nil
}

func fetch(ctx context.Context, url string) (sample, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return sample{}, err
	}
	request.Header.Set("Authorization", "Bearer "+pageToken)
	started := time.Now()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return sample{}, err
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		return sample{}, errors.Join(fmt.Errorf("%s: %s", url, response.Status), err)
	}
	return sample{wall: time.Since(started)}, nil
}
