// Turns the pointer, the wheel and the keys on a stage into calls of a viewer's pan and zoom.
// Distances and places are passed as shares of the pane, which holds the image.

const keyPan = 1 / 4;
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const keyZooms = { "+": 1 / 2, "=": 1 / 2, "-": 2, "_": 2 };
// How far the wheel turns, in pixels, to double the window. A touchpad's pinch comes as short turns with Ctrl.
const wheelDoubling = 240;
const pinchDoubling = 70;
const pixelsPerLine = 40;

export function followGestures(stage, pane, viewer) {
  const inPane = ({ x, y }) => {
    const box = pane.getBoundingClientRect();
    return { x: (x - box.x) / box.width, y: (y - box.y) / box.height };
  };
  followPointers(stage, inPane, viewer);

  // The focus decides who gets a swipe, and a phone does not always move it by itself.
  stage.addEventListener("click", () => stage.focus({ preventScroll: true }));
  document.addEventListener("pointerdown", (event) => {
    if (!stage.contains(event.target)) stage.blur();
  });

  // The wheel scrolls the page unless the visitor has chosen the drawing, and again once zooming has ended.
  stage.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && document.activeElement !== stage) return;
    const turn = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    const doublings = Math.max(-1, Math.min(turn / (event.ctrlKey ? pinchDoubling : wheelDoubling), 1));
    if (viewer.zoom(2 ** doublings, inPane(event)) || event.ctrlKey || turn < 0) event.preventDefault();
  }, { passive: false });

  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in arrows) viewer.pan(...arrows[event.key].map((direction) => direction * keyPan));
    else if (event.key in keyZooms) viewer.zoom(keyZooms[event.key]);
    else if (event.key === "Escape") stage.blur();
    else return;
    event.preventDefault();
  });
}

// One pointer drags. Two drag by the point between them, and zoom by their distance.
function followPointers(stage, inPane, viewer) {
  const pointers = new Map();
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { ...inPane({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }), spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest("a")) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, event);
    const after = grip();
    // The first steps of a swipe that scrolls the page arrive here too.
    const mayScroll = event.pointerType === "touch" && pointers.size === 1 && document.activeElement !== stage;
    if (mayScroll && Math.abs(after.y - before.y) > Math.abs(after.x - before.x)) return;
    viewer.pan(before.x - after.x, before.y - after.y);
    if (before.spread > 0 && after.spread > 0) viewer.zoom(before.spread / after.spread, after);
  });
  for (const end of ["pointerup", "pointercancel"]) stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
}
