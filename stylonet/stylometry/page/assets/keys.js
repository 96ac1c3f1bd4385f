// Keyboard shortcuts. Last of the scripts, it also sets the page going.

const PAN_STEP = 50;

function stepSnapshot(step) {
  if (byId("snapshot-control").hidden || !followsSnapshots()) return;
  change({
    snapshot: Math.max(ALL_SNAPSHOTS, Math.min(state.snapshot + step, SNAPSHOTS.length - 1)),
  });
}

function clearAll() {
  if (state.matches) return clearSearch();
  select();
  change({ group: null });
}

const press = (id) => () => byId(id).click();
const panBy = (dx, dy) => () => moveCamera((camera) => camera.pan(dx * PAN_STEP, dy * PAN_STEP));

const SHORTCUTS = {
  "/": () => byId("search").focus(),
  1: () => change({ view: "network" }),
  2: () => change({ view: "tree" }),
  3: () => change({ view: "map" }),
  "[": () => stepSnapshot(-1),
  "]": () => stepSnapshot(1),
  "+": press("zoom-in"),
  "=": press("zoom-in"),
  "-": press("zoom-out"),
  0: press("fit"),
  Backspace: goBack,
  Escape: clearAll,
};

const STAGE_KEYS = {
  ArrowLeft: panBy(1, 0),
  ArrowRight: panBy(-1, 0),
  ArrowUp: panBy(0, 1),
  ArrowDown: panBy(0, -1),
  Enter: selectMiddle,
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("#search, select") && event.key !== "Escape";
  // AltGr, which many keyboards need for brackets, reports itself as Ctrl and Alt.
  if (typing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
  const act = SHORTCUTS[event.key] ?? (event.target === stage ? STAGE_KEYS[event.key] : null);
  if (!act) return;
  event.preventDefault();
  act();
});

for (const { follower } of followers) follower([]);
