// What pointing, tapping and dragging on the stage do.

function describe({ text, link }) {
  if (text === undefined)
    return `${linkName(link)}\nweight ${number(weightOf(link))}: click for the evidence`;
  return `${NAMES[text]}\n${state.column.name}: ${valueOf(state.column, text) ?? "none"}`;
}

let marked = null;

// Mark a text or link; with the pointer's place, name it there too.
function showTarget(target, point) {
  const tooltip = byId("tooltip");
  if (!target && !marked) return;
  marked = scene && target;
  const pen = clearedPen(byId("overlay"));
  tooltip.hidden = !(marked && point);
  stage.style.cursor = tooltip.hidden ? "" : "pointer";
  if (marked) paintTarget(pen, scene, target);
  if (tooltip.hidden) return;
  tooltip.textContent = describe(target);
  const [x, y] = point;
  tooltip.style.left = `${Math.max(0, Math.min(x + 12, scene.width - tooltip.offsetWidth))}px`;
  tooltip.style.top = `${y + 70 > scene.height ? y - 12 - tooltip.offsetHeight : y + 16}px`;
}

function selectMiddle() {
  if (scene) select(nearestText(scene, [scene.width / 2, scene.height / 2], Infinity) ?? {});
}

function tap(point, byFinger) {
  const camera = currentCamera();
  if (!camera || !scene) return;
  // The picture may still be catching up with the camera.
  const moved = { ...scene, ...camera.project(), transform: camera.transform };
  select(targetAt(moved, point, byFinger) ?? {});
}

function hover(point) {
  if (stage.ariaBusy === "true") return;
  showTarget(scene && point && targetAt(scene, point, false), point);
}

watchGestures(stage, {
  pan: (dx, dy) => moveCamera((camera) => camera.pan(dx, dy)),
  zoom: (...zoom) => moveCamera((camera) => camera.zoomAt(...zoom)),
  hover,
  tap,
});
