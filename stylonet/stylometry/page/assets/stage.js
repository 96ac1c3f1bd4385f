// Keeps the picture in step with the state and the camera.

const stage = byId("stage");
const cameras = { network: new Camera(), tree: new Camera(), map: new Camera() };
const SLOW_PAINT_MS = 30;
const GLIDE_MS = 350;
const MOST_TEXTS_GLIDING = 3000;

let scene = null; // as last painted
let glide = null; // texts on their way from an earlier layout
let paintingMs = 0;
let pendingFrame = 0;
let pendingRest = 0;

function currentCamera() {
  const layout = currentLayout();
  if (!layout) return null;
  cameras[state.view].frame(layout, stage.clientWidth, stage.clientHeight);
  return cameras[state.view];
}

function clearedPen(canvas) {
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.transform = "";
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, stage.clientWidth + 1, stage.clientHeight + 1);
  return pen;
}

function sceneOf(camera) {
  const { layout, width, height, zoom, transform } = camera;
  const made = {
    ...camera.project(),
    layout,
    width,
    height,
    zoom,
    transform,
    links: [],
    labels: [],
  };
  made.texts = upTo(N_TEXTS).filter((text) => onStage(made, text, layout.tree ? 150 : 20));
  return made;
}

function paintGlide(pen, progress) {
  const eased = progress * progress * (3 - 2 * progress);
  for (const axis of ["x", "y"]) {
    for (const text of NAMES.keys())
      scene[axis][text] += (1 - eased) * (glide.from[axis][text] - scene[axis][text]);
  }
  paintTexts(pen, scene);
  repaint();
}

function paint() {
  const started = performance.now();
  const [camera, pen] = [currentCamera(), clearedPen(byId("picture"))];
  pendingFrame = 0;
  clearTimeout(pendingRest);
  showTarget(null);
  scene = camera && sceneOf(camera);
  byId("absent").hidden = scene !== null;
  byId("absent").textContent = scene ? "" : DATA[state.view].absent;
  if (scene && glide && started < glide.until)
    return paintGlide(pen, 1 - (glide.until - started) / GLIDE_MS);
  if (scene) {
    Object.assign(scene, linksInView(scene));
    paintScene(pen, scene);
  }
  byId("caption").textContent = caption();
  stage.ariaBusy = "false";
  // A browser may put off its painting until the frame's end, so the cost is known only after it.
  setTimeout(() => (paintingMs = performance.now() - started));
}

function repaint() {
  stage.ariaBusy = "true";
  pendingFrame ||= requestAnimationFrame(paint);
}

function caption() {
  if (!scene) return "";
  if (state.view !== "network") return scene.layout.caption;
  const passing = shown.links.length < N_LINKS ? `${number(shown.links.length)} of ` : "";
  const snapshot = state.snapshot === ALL_SNAPSHOTS ? "" : `, at ${snapshotName(state.snapshot)}`;
  const more = scene.more
    ? ` The heaviest ${number(scene.links.length)} in view are drawn; zoom in for the rest.`
    : "";
  return `${counted(N_TEXTS, DATA.unit)} and ${passing}${counted(N_LINKS, "link")}${snapshot}.${more}`;
}

// Move the camera. A picture that is slow to paint is only stretched until the movement rests.
function moveCamera(move) {
  const camera = currentCamera();
  if (!camera) return;
  move(camera);
  if (paintingMs < SLOW_PAINT_MS || scene?.layout !== camera.layout) return repaint();
  const [now, then] = [camera.transform, scene.transform];
  const stretch = now.scale / then.scale;
  const [left, top] = [now.left - stretch * then.left, now.top - stretch * then.top];
  byId("picture").style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
  showTarget(null);
  stage.ariaBusy = "true";
  clearTimeout(pendingRest);
  pendingRest = setTimeout(repaint, 130);
}

function revealSelection() {
  const closest = state.view === "network" ? shown.ownLinks.slice(0, 6) : [];
  const texts = [...selectedTexts(), ...closest.flatMap(endsOf)];
  if (texts.length) currentCamera()?.reveal(texts);
  repaint();
}

// Whether the selection can be made out where the picture now stands.
function selectionIsInSight() {
  return scene?.texts.length <= 500 && selectedTexts().every((text) => onStage(scene, text, 0));
}

function savePicture() {
  const { width, height } = byId("picture");
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(byId("picture"), 0, 0);
  element("a", { href: canvas.toDataURL(), download: `${state.view}.png` }).click();
}

follow(["view", "snapshot"], (changed) => {
  const moving = scene && scene.layout !== currentLayout() && N_TEXTS <= MOST_TEXTS_GLIDING;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (moving && !calm) glide = { from: scene, until: performance.now() + GLIDE_MS };
  if (changed.includes("view") || (moving && currentCamera()?.middle)) revealSelection();
});

follow(Object.keys(state), repaint);
new ResizeObserver(repaint).observe(stage);
byId("zoom-in").onclick = () => moveCamera((camera) => camera.zoomAt(1.6));
byId("zoom-out").onclick = () => moveCamera((camera) => camera.zoomAt(1 / 1.6));
byId("fit").onclick = () => moveCamera((camera) => camera.reset());
byId("save").onclick = savePicture;
