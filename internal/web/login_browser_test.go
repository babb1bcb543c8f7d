package web

import (
	"net/http"
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

func TestBrowserLogsInAndOut(t *testing.T) {
	browser.Parallel(t)
	const token, target = "a+b/c=", "/file?batch=b&path=a+1.in"
	f := newFixture(t, Options{Token: token})
	f.solve("b", store.Policy{}, map[string]string{"a 1.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + target)
		tab.Type("[name=token]", "wrong")
		tab.Follow("#login button")
		tab.Sees("#wrong", "That is not the token.")
		tab.Look("login")
		tab.Type("[name=token]", token)
		if !tab.Screen.NoScript {
			tab.Misses("main", "That is not the token.")
		}
		tab.Follow("#login button")
		tab.Sees("h1", "a 1.in")

		cookie := tab.Cookies()[0]
		f.get(target, "Cookie", cookie).is(http.StatusOK)
		tab.Follow("header button")
		tab.Sees("h1", "Log in")
		f.get(target, "Cookie", cookie).is(http.StatusUnauthorized)

		tab.Visit(f.url + target + "&token=" + token)
		tab.Sees("h1", "a 1.in")
		tab.Holds(`!location.search.includes("token")`)
	}, bothWays...)
}
