// Turns mouse, wheel and fingers on an element into pans, zooms, taps and hovers.

function watchGestures(surface, { pan, zoom, tap, hover }) {
  const pressed = new Map();
  let travelled = 0;

  function placeOf(event) {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    travelled = pressed.size > 1 ? Infinity : 0;
  });

  surface.addEventListener("pointermove", (event) => {
    const [x, y] = placeOf(event);
    if (!pressed.has(event.pointerId)) return hover([x, y]);
    const [oldX, oldY] = pressed.get(event.pointerId);
    pressed.set(event.pointerId, [x, y]);
    travelled += Math.hypot(x - oldX, y - oldY);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return pan(x - oldX, y - oldY);
    const gapTo = (toX, toY) => Math.hypot(toX - other[0], toY - other[1]) || 1;
    pan((x - oldX) / 2, (y - oldY) / 2);
    zoom(gapTo(x, y) / gapTo(oldX, oldY), (x + other[0]) / 2, (y + other[1]) / 2);
  });

  surface.addEventListener("pointerup", (event) => {
    const byFinger = event.pointerType === "touch";
    if (pressed.delete(event.pointerId) && travelled < (byFinger ? 12 : 5)) {
      tap(placeOf(event), byFinger);
    }
  });

  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => hover(null));

  function onWheel(event) {
    // In a notebook, the wheel scrolls past the page until the reader has clicked in it.
    if (window.parent !== window && !document.hasFocus()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad arrives as small turns of the wheel, with ctrlKey set.
    const speed = event.ctrlKey ? 0.01 : 0.0025;
    zoom(Math.exp(-Math.max(-0.5, Math.min(0.5, pixels * speed))), ...placeOf(event));
  }

  surface.addEventListener("wheel", onWheel, { passive: false });
}
