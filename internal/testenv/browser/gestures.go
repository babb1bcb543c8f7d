package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
)

// strokeSteps is how many moves a drag takes: enough for a browser to tell its direction.
const strokeSteps = 4

// A Point is a place on the screen, in pixels.
type Point struct{ X, Y float64 }

// Plus returns the point that lies right of and below p.
func (p Point) Plus(right, down float64) Point { return Point{p.X + right, p.Y + down} }

// A Stroke is a straight move of a finger or the mouse.
type Stroke struct{ From, To Point }

func (s Stroke) at(step int) Point {
	share := float64(step) / strokeSteps
	return s.From.Plus(share*(s.To.X-s.From.X), share*(s.To.Y-s.From.Y))
}

// Middle is [Tab.Centre] as a point.
func (t *Tab) Middle(selector string) Point {
	t.Helper()
	x, y := t.Centre(selector)
	return Point{x, y}
}

// Tap touches a point, or clicks it on a screen without touch.
func (t *Tab) Tap(at Point) {
	t.Helper()
	if !t.Screen.Touch {
		test.Check(t.T, t.driver.click(at))
		return
	}
	t.touch(input.DispatchTouchEventTypeTouchStart, []Stroke{{at, at}}, 0)
	t.touch(input.DispatchTouchEventTypeTouchEnd, nil, 0)
}

// Drag moves the mouse with its button down.
func (t *Tab) Drag(s Stroke) {
	t.Helper()
	t.needChromium()
	send := func(kind input.DispatchMouseEventType, at Point) {
		test.Must(chromedp.Call(t.Ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1,
		}))
	}
	send(input.DispatchMouseEventTypeMousePressed, s.From)
	for step := 1; step <= strokeSteps; step++ {
		send(input.DispatchMouseEventTypeMouseMoved, s.at(step))
	}
	send(input.DispatchMouseEventTypeMouseReleased, s.To)
}

// Wheel turns the mouse's wheel over a point, by pixels down the page.
func (t *Tab) Wheel(at Point, down float64) {
	t.Helper()
	t.needChromium()
	test.Must(chromedp.Call(t.Ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaY: down,
		DeltaX: 1e-9, // the protocol requires it, and a zero would not be sent
	}))
}

// Swipe moves a finger along each stroke at once. Two make a pinch.
func (t *Tab) Swipe(fingers ...Stroke) {
	t.Helper()
	t.needChromium()
	t.touch(input.DispatchTouchEventTypeTouchStart, fingers, 0)
	for step := 1; step <= strokeSteps; step++ {
		t.touch(input.DispatchTouchEventTypeTouchMove, fingers, step)
	}
	t.touch(input.DispatchTouchEventTypeTouchEnd, nil, 0)
}

func (t *Tab) touch(kind input.DispatchTouchEventType, fingers []Stroke, step int) {
	points := []*input.TouchPoint{}
	for i, finger := range fingers {
		at := finger.at(step)
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	test.Must(chromedp.Call(t.Ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
}
