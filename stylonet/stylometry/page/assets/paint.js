// Paints a scene's links, branches and texts.
// A scene is { x, y } on the stage, its width and height, and the layout and camera behind them.

const INK = "#22252b";
const MIXED_LINK = "#8a8f98";
const END_COLORS = ["#1d4f7c", "#a8541a"];
const MOST_LINKS_PAINTED = 20000;
const MOST_BOLD_LINKS = 100;
const MOST_COATS = 2; // of the stage, if the links' ink were spread over it

const isBright = (text) => !shown.bright || shown.bright[text] === 1;

function onStage({ x, y, width, height }, text, margin = 20) {
  return (
    x[text] > -margin && x[text] < width + margin && y[text] > -margin && y[text] < height + margin
  );
}

function radiusOf(scene, text) {
  if (scene.layout.tree) return Math.max(1.5, Math.min(4.5, 0.36 * leafRoom(scene)));
  const usual = (0.12 * Math.min(scene.width, scene.height)) / Math.sqrt(N_TEXTS);
  const radius = Math.min(6, Math.max(usual, 0.55) * scene.zoom ** 0.5);
  return state.view === "network" ? radius * (0.45 + DATA.network.sizes[text] / 32) : radius;
}

const leafRoom = (scene) => (FULL_TURN * scene.transform.scale) / N_TEXTS;

// From 0 to 1: the link's weight, or in one snapshot its rank there.
function strengthOf(link) {
  const rank = shown.bestRanks?.[link];
  return rank ? (0.8 * (K + 1 - rank)) / K : weightOf(link) / LINKS.weights.at(-1);
}

// The heaviest links with an end on the stage, and whether more were passed over.
function linksInView(scene) {
  const links = [];
  if (state.view !== "network") return { links, more: false };
  let ink = MOST_COATS * scene.width * scene.height * devicePixelRatio;
  for (const link of shown.links) {
    const [a, b] = endsOf(link);
    if (!onStage(scene, a) && !onStage(scene, b)) continue;
    if (links.length === MOST_LINKS_PAINTED || ink < 0) return { links, more: true };
    ink -= Math.min(Math.hypot(scene.x[a] - scene.x[b], scene.y[a] - scene.y[b]), scene.width / 2);
    links.push(link);
  }
  return { links, more: false };
}

function strokeLink(pen, scene, link, width) {
  const { x, y } = scene;
  const [a, b] = endsOf(link);
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(x[a], y[a]);
  pen.lineTo(x[b], y[b]);
  if (LINKS.directed && width > 1) {
    const angle = Math.atan2(y[a] - y[b], x[a] - x[b]);
    const gap = radiusOf(scene, b) + width + 1;
    const [tipX, tipY] = [x[b] + gap * Math.cos(angle), y[b] + gap * Math.sin(angle)];
    for (const turn of [-0.45, 0.45]) {
      pen.moveTo(tipX, tipY);
      pen.lineTo(
        tipX + (5 + width) * Math.cos(angle + turn),
        tipY + (5 + width) * Math.sin(angle + turn),
      );
    }
  }
  pen.stroke();
}

function paintLinks(pen, scene) {
  // Lines of at most one device pixel are many times quicker to paint.
  const crowded = scene.links.length > 2500;
  const hairline = 1 / devicePixelRatio;
  const thickest = Math.min(3.2, 0.6 * radiusOf(scene, 0));
  const selecting = selectedTexts().length > 0;
  for (let at = scene.links.length - 1; at >= 0; at--) {
    const link = scene.links[at];
    const [a, b] = endsOf(link);
    const [color, strength] = [colorOf(state.column, a), strengthOf(link)];
    const faded = selecting || !(isBright(a) || isBright(b));
    const mixed = color !== colorOf(state.column, b);
    pen.strokeStyle = mixed ? MIXED_LINK : color;
    pen.globalAlpha =
      ((crowded ? (mixed ? 0.03 : 0.12) : 0.2) + 0.55 * strength) * (faded ? 0.3 : 1);
    strokeLink(pen, scene, link, crowded ? hairline : 0.6 + thickest * strength);
  }
}

function paintOwnLinks(pen, scene) {
  // A hub's links would black out the picture.
  const thinning = Math.min(1, Math.sqrt(MOST_BOLD_LINKS / shown.ownLinks.length));
  pen.strokeStyle = INK;
  for (const link of shown.ownLinks) {
    pen.globalAlpha = state.link === link ? 0.9 : thinning * (0.3 + 0.5 * strengthOf(link));
    strokeLink(pen, scene, link, Math.max(0.5, thinning * (1.1 + 3 * strengthOf(link))));
  }
}

function traceBranches(pen, scene, nodes) {
  const { parents, angles, radii, support } = scene.layout.tree;
  const { scale, left, top } = scene.transform;
  for (const node of nodes) {
    const parent = parents[node];
    if (parent < 0) continue;
    pen.setLineDash(support?.[node] < 1 ? [3, 2] : []);
    pen.beginPath();
    pen.arc(
      left,
      top,
      radii[parent] * scale,
      angles[parent],
      angles[node],
      angles[node] < angles[parent],
    );
    pen.lineTo(scene.x[node], scene.y[node]);
    pen.stroke();
  }
  pen.setLineDash([]);
}

// The nodes of a tree under each colour: a branch has the colour that all its texts share.
function branchesByColor({ parents }) {
  const colors = [];
  for (const text of NAMES.keys()) {
    let color = colorOf(state.column, text);
    for (let node = text; node >= 0 && colors[node] !== color; node = parents[node]) {
      if (colors[node]) color = MIXED_LINK;
      colors[node] = color;
    }
  }
  const nodes = new Map(colors.map((color) => [color, []]));
  colors.forEach((color, node) => nodes.get(color).push(node));
  return nodes;
}

function paintTree(pen, scene) {
  pen.globalAlpha = shown.bright && !selectedTexts().length ? 0.35 : 0.9;
  pen.lineWidth = leafRoom(scene) > 5 ? 1.4 : 1 / devicePixelRatio;
  for (const [color, nodes] of branchesByColor(scene.layout.tree)) {
    pen.strokeStyle = color;
    traceBranches(pen, scene, nodes);
  }
  Object.assign(pen, { globalAlpha: 1, lineWidth: 2.4, strokeStyle: INK });
  traceBranches(pen, scene, branchesTo(scene.layout.tree, selectedTexts()));
}

function paintTexts(pen, scene) {
  const { x, y } = scene;
  const few = shown.bright && scene.texts.filter(isBright).length < 200;
  Object.assign(pen, { strokeStyle: "#00000060", lineWidth: 0.7 });
  for (const bright of [false, true]) {
    pen.globalAlpha = bright ? 1 : scene.layout.tree ? 0.6 : 0.3;
    for (const text of scene.texts) {
      if (isBright(text) !== bright) continue;
      const radius = Math.max(radiusOf(scene, text), bright && few ? 3.5 : 0);
      pen.fillStyle = colorOf(state.column, text);
      if (radius < 1.6) {
        pen.fillRect(x[text] - radius, y[text] - radius, 2 * radius, 2 * radius);
        continue;
      }
      traceMark(pen, state.column.shapes[state.column.codes[text]], x[text], y[text], radius);
      pen.fill();
      if (radius > 3) pen.stroke();
    }
  }
}

function ringText(pen, scene, text, color) {
  Object.assign(pen, { globalAlpha: 1, lineWidth: 2, strokeStyle: color });
  pen.beginPath();
  pen.arc(
    scene.x[text],
    scene.y[text],
    Math.max(radiusOf(scene, text), 3.5) * 1.3 + 2,
    0,
    FULL_TURN,
  );
  pen.stroke();
}

// Fills in the scene's `labels`: where each name stands, so that it can be clicked.
function paintScene(pen, scene) {
  Object.assign(pen, { lineCap: "butt", lineJoin: "round" });
  if (scene.layout.tree) paintTree(pen, scene);
  else {
    paintLinks(pen, scene);
    paintOwnLinks(pen, scene);
  }
  paintTexts(pen, scene);
  selectedTexts().forEach((text, end) =>
    ringText(pen, scene, text, state.link === null ? INK : END_COLORS[end]),
  );
  scene.labels = paintLabels(pen, scene);
}

// Marks the text or link under the pointer.
function paintTarget(pen, scene, { text, link }) {
  if (text !== undefined) return ringText(pen, scene, text, INK);
  Object.assign(pen, { globalAlpha: 0.9, strokeStyle: END_COLORS[0] });
  if (scene.layout.tree) {
    pen.lineWidth = 3;
    traceBranches(pen, scene, branchesTo(scene.layout.tree, endsOf(link)));
  } else strokeLink(pen, scene, link, 2.5 + 3 * strengthOf(link));
  for (const end of endsOf(link)) ringText(pen, scene, end, END_COLORS[0]);
}
