package web

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

func TestBrowserNamesAnOutageAndRecovers(t *testing.T) {
	browser.Parallel(t)
	const outage = "Postgres is not answering"
	postgres := local.Postgres(testenv.Home(t))
	databaseURL, _, err := postgres.Start(t.Context())
	test.Check(t, err)
	f := serveOn(t, databaseURL, openSite)
	f.solve("drawn", store.Policy{}, map[string]string{"a.in": walled(300)})
	f.enqueue("b", store.Policy{}, map[string]string{"a.in": maze})
	live, latecomers := browser.Open(t, browser.Phone), []*browser.Tab{browser.Open(t, browser.Desktop), browser.Open(t, browser.NoScript)}
	live.Visit(f.url + "/batch?name=b")
	presser, sender, viewer := browser.Open(t, browser.Desktop), browser.Open(t, browser.Desktop), browser.Open(t, browser.Desktop)
	presser.Visit(f.url + "/batch?name=b")
	sender.Visit(f.url)
	sender.Choose("#chosen", saved(t, "a.in", maze))
	viewer.Visit(f.url + "/file?batch=drawn&path=a.in")
	viewer.Await(atRest)

	test.Must(postgres.Stop(t.Context()))
	presser.Run(`document.getElementById("pause").click()`)
	sender.Click("#upload .primary")
	viewer.Click(`[title="Go to: B"]`)
	for _, tab := range latecomers {
		tab.Run(`location = "` + f.url + `/files?batch=b"`)
	}
	f.get("/", "Accept", jsonType).is(http.StatusServiceUnavailable).says(`{"error":"` + outage)
	live.Sees("#stale", outage, "This page was last updated at")
	live.Look("outage")
	for _, tab := range latecomers {
		tab.Sees("main", outage, "tries again by itself")
	}
	latecomers[0].Look("outage")
	presser.Sees("#problem", outage)
	sender.Sees("#refusal", outage)
	viewer.Sees(".stage .failure", outage)

	_, _, err = postgres.Start(t.Context())
	test.Check(t, err)
	live.Await(`document.getElementById("stale").hidden`)
	for _, tab := range latecomers {
		tab.Sees(".files", "a.in")
	}
	presser.Sees("main", "Postgres is back", "Go back")
	sender.Sees("#refusal", "is back now. Send the upload again")
	for _, tab := range []*browser.Tab{presser, sender, viewer} {
		tab.Misses("main", outage)
	}
}

func TestBrowserNoticesAFrozenSite(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.enqueue("b", store.Policy{}, map[string]string{"a.in": maze})
	var frozen sync.RWMutex
	site := f.proxy()
	gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		frozen.RLock()
		defer frozen.RUnlock()
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(gate.Close)
	tab := browser.Open(t, browser.Desktop)
	tab.Visit(gate.URL + "/batch?name=b")

	frozen.Lock()
	thaw := sync.OnceFunc(frozen.Unlock)
	defer thaw()
	f.drain()
	tab.Sees("#stale", "puzzleq serve is not answering", "This page was last updated at")
	tab.InView("#stale")
	tab.Holds(`/ at \d{4}-\d\d-\d\d \d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d),/.test(document.getElementById("stale").textContent)`)
	thaw()
	tab.Sees("h1", "b finished")
	tab.Holds(`document.getElementById("stale").hidden`)
}

func TestBrowserUpdatesAroundASelection(t *testing.T) {
	browser.Parallel(t)
	browser.On(t, func(tab *browser.Tab) {
		f := newFixture(tab.T, Options{})
		f.enqueue("b", store.Policy{}, map[string]string{"copy me.in": maze})
		tab.Visit(f.url + "/batch?name=b")
		tab.Run(`getSelection().selectAllChildren(document.querySelector(".files .path"))`)
		f.drain()
		tab.Sees(".files", "solved")
		tab.Sees("h1", "b finished")
		tab.Holds(`getSelection().toString() == "copy me.in"`)
	}, browser.Desktop, browser.Firefox)
}

func TestBrowserDropsAWorkersTroubleWhenItEnds(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.enqueue("b", store.Policy{}, map[string]string{"a.in": maze})
	f.exec(`insert into _puzzleq.worker (name, concurrency, deadline, batch) values ('w', 1, 'infinity', '')`)
	browser.On(t, func(tab *browser.Tab) {
		f.exec(`update _puzzleq.worker set trouble = 'waiting for Redis'`)
		tab.Visit(f.url + "/batch?name=b")
		tab.Sees("main", "A worker cannot work", "waiting for Redis")
		f.exec(`update _puzzleq.worker set trouble = ''`)
		tab.Misses("main", "cannot work")
	}, browser.Phone, browser.Firefox)
}
