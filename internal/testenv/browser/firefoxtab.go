package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

type firefoxTab struct {
	ctx     context.Context
	session *session
	id      string
}

// openInFirefox gives each tab its own window, since a page in a background tab stops updating itself.
func openInFirefox(t *testing.T, screen Screen) *Tab {
	f := firefoxTab{session: startFirefox(t)}
	f.ctx = patient(context.Background(), t)
	user, err := call[struct{ UserContext string }](f.ctx, f.session, "browser.createUserContext", `{}`)
	test.Check(t, err)
	ofUser := `"userContext": ` + asJSON(user.UserContext)
	t.Cleanup(func() {
		for _, fault := range f.session.faultsOf(f.id) {
			t.Errorf("the console says: %s", fault)
		}
		_, err := call[struct{}](f.ctx, f.session, "browser.removeUserContext", `{`+ofUser+`}`)
		test.Check(t, err)
	})
	window, err := call[struct{ Context string }](f.ctx, f.session, "browsingContext.create", `{"type": "window", `+ofUser+`}`)
	test.Check(t, err)
	f.id = window.Context
	test.Check(t, f.do("browsingContext.setViewport", fmt.Sprintf(`"viewport": {"width": %d, "height": %d}`, screen.Width, screen.Height)))
	return &Tab{T: t, Ctx: f.ctx, Screen: screen, driver: f}
}

func asJSON[T string | []string](value T) string { return string(test.Must(json.Marshal(value))) }

// do sends a command for this tab. The argument fields has the command's other parameters, as JSON without braces.
func (f firefoxTab) do(method, fields string) error {
	_, err := call[struct{}](f.ctx, f.session, method, `{"context": `+asJSON(f.id)+`, `+fields+`}`)
	return err
}

func (f firefoxTab) visit(url string) error {
	return f.do("browsingContext.navigate", `"wait": "complete", "url": `+asJSON(url))
}

// A remoteValue has the Value of a string, or the SharedID of an element.
type remoteValue struct {
	Value    json.RawMessage
	SharedID string
}

func (f firefoxTab) remote(expression string) (remoteValue, error) {
	outcome, err := call[struct {
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}](f.ctx, f.session, "script.evaluate", `{"awaitPromise": false, "target": {"context": `+asJSON(f.id)+`}, "expression": `+asJSON(expression)+`}`)
	if thrown := outcome.ExceptionDetails.Text; thrown != "" {
		err = errors.New(thrown)
	}
	return outcome.Result, err
}

// evaluate lets the page encode the value as JSON, so that BiDi's own encoding of values need not be decoded.
func (f firefoxTab) evaluate(expression string) ([]byte, error) {
	result, err := f.remote(`JSON.stringify((` + expression + `) ?? null)`)
	if err != nil {
		return nil, err
	}
	var text string
	err = json.Unmarshal(result.Value, &text)
	return []byte(text), err
}

func (f firefoxTab) click(at Point) error {
	return f.do("input.performActions", fmt.Sprintf(`"actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "x": %.0f, "y": %.0f}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]`, at.X, at.Y))
}

func (f firefoxTab) press(keys string) error {
	var strokes []string
	for _, key := range keys {
		strokes = append(strokes, fmt.Sprintf(`{"type": "keyDown", "value": %[1]s}, {"type": "keyUp", "value": %[1]s}`, asJSON(string(key))))
	}
	return f.do("input.performActions", `"actions": [{"type": "key", "id": "keyboard", "actions": [`+strings.Join(strokes, ", ")+`]}]`)
}

func (f firefoxTab) choose(selector string, files []string) error {
	field, err := f.remote(element(selector))
	if err != nil {
		return err
	}
	return f.do("input.setFiles", `"element": {"sharedId": `+asJSON(field.SharedID)+`}, "files": `+asJSON(files))
}

func (f firefoxTab) cookies() (cookies []string, err error) {
	type cookie struct {
		Name  string
		Value struct{ Value string }
	}
	found, err := call[struct{ Cookies []cookie }](f.ctx, f.session, "storage.getCookies", `{"partition": {"type": "context", "context": `+asJSON(f.id)+`}}`)
	for _, c := range found.Cookies {
		cookies = append(cookies, c.Name+"="+c.Value.Value)
	}
	return cookies, err
}

// screenshots has only the light scheme, since the protocol cannot set another.
func (f firefoxTab) screenshots() (map[string][]byte, error) {
	picture, err := call[struct{ Data []byte }](f.ctx, f.session, "browsingContext.captureScreenshot", `{"context": `+asJSON(f.id)+`}`)
	return map[string][]byte{"light": picture.Data}, err
}
