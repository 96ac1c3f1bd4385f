// Writes as many names on a scene as fit, the most wanted first.

const LONGEST_LABEL = 30;
const SMALLEST_TREE_LABEL = 8;
const AREA_FOR_A_NAME = 2000; // square pixels; among denser texts, their groups are named instead
const FEW_TEXTS = 40;
const TREE_LABEL_SIZE = N_TEXTS > FEW_TEXTS ? 11 : 12.5;
const FAINT_INK = "#858a94";
const GROUP_CELL = 40;
const TEXTS_SAMPLED_FOR_GROUPS = 3000;

function shortened(name) {
  const letters = [...name];
  if (letters.length <= LONGEST_LABEL) return name;
  // The end often tells samples and volumes apart.
  return `${letters.slice(0, LONGEST_LABEL - 9).join("")}…${letters.slice(-8).join("")}`;
}

function setFont(pen, size, bold) {
  pen.font = `${bold ? 600 : 400} ${size}px system-ui, -apple-system, "Segoe UI", Roboto, sans-serif`;
}

function writeWithHalo(pen, words, x, y, color) {
  Object.assign(pen, { strokeStyle: "#ffffffd8", lineWidth: 3, fillStyle: color });
  pen.strokeText(words, x, y);
  pen.fillText(words, x, y);
}

// Places labels where they cover no earlier one.
class LabelPlacer {
  boxes = [];

  constructor(pen, scene) {
    Object.assign(this, { pen, scene });
  }

  isFree({ left, right, top, bottom }) {
    if (left < 0 || top < 0 || right > this.scene.width || bottom > this.scene.height) return false;
    return !this.boxes.some(
      (box) => left < box.right && box.left < right && top < box.bottom && box.top < bottom,
    );
  }

  // Beside (x, y) at a distance of `gap`, or right on it if that is 0.
  place(words, x, y, gap, color, text) {
    const width = this.pen.measureText(words).width;
    const centred = Math.max(2, Math.min(x - width / 2, this.scene.width - width - 2));
    const places = gap
      ? [
          [x + gap, y],
          [x - gap - width, y],
          [centred, y - gap - 6],
          [centred, y + gap + 6],
          [x + gap / 2, y - gap - 4],
          [x + gap / 2, y + gap + 4],
          [x - gap / 2 - width, y - gap - 4],
          [x - gap / 2 - width, y + gap + 4],
        ]
      : [
          [centred, y],
          [centred, y - 14],
          [centred, y + 14],
        ];
    const box = places
      .map(([left, middle]) => ({
        left: left - 1,
        right: left + width + 1,
        top: middle - 6,
        bottom: middle + 6,
        text,
      }))
      .find((each) => this.isFree(each));
    if (!box) return;
    this.boxes.push(box);
    writeWithHalo(this.pen, words, box.left + 1, box.top + 6.5, color);
  }

  keepClear(text) {
    const [x, y, reach] = [this.scene.x[text], this.scene.y[text], radiusOf(this.scene, text) + 1];
    this.boxes.push({ left: x - reach, right: x + reach, top: y - reach, bottom: y + reach });
  }

  name(text, size, bold, color = INK) {
    const { pen, scene } = this;
    if (!onStage(scene, text, 0)) return;
    setFont(pen, size, bold);
    const gap = Math.max(radiusOf(scene, text), 3.5) + (bold ? 7 : 3.5);
    this.place(shortened(NAMES[text]), scene.x[text], scene.y[text], gap, color, text);
  }
}

// The texts of each value in each cell of four overlapping grids, largest cluster first.
function clustersOf(scene, texts) {
  const { codes } = state.column;
  const side = Math.max(GROUP_CELL, 1.3 * Math.sqrt((scene.width * scene.height) / texts.length));
  const clusters = [];
  for (const [dx, dy] of [
    [0, 0],
    [0.5, 0],
    [0, 0.5],
    [0.5, 0.5],
  ]) {
    const cellOf = (text) =>
      `${Math.floor(scene.x[text] / side + dx)} ${Math.floor(scene.y[text] / side + dy)}`;
    for (const cell of grouped(texts, cellOf)) {
      for (const members of grouped(cell, (text) => codes[text])) {
        if (members.length > 1 && members.length >= 0.3 * cell.length) clusters.push(members);
      }
    }
  }
  return clusters.sort((one, other) => other.length - one.length);
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups.values();
}

// Names each value of the colouring column where it is thickest, if it prevails there.
// Tells whether any did.
function nameGroups(placer, scene, texts, color = INK) {
  if (state.column.ramp) return false;
  const step = Math.ceil(texts.length / TEXTS_SAMPLED_FOR_GROUPS);
  const sample = texts.filter((_, at) => at % step === 0);
  const named = new Set();
  setFont(placer.pen, 12, color === INK);
  for (const members of clustersOf(scene, sample)) {
    const label = valueOf(state.column, members[0]);
    if (label === null || named.has(label)) continue;
    named.add(label);
    const mean = (places) => members.reduce((sum, text) => sum + places[text], 0) / members.length;
    placer.place(shortened(label), mean(scene.x), mean(scene.y), 0, color);
  }
  return named.size > 0;
}

function nameLeaves(pen, scene) {
  const size = Math.min(TREE_LABEL_SIZE, leafRoom(scene));
  const selected = selectedTexts();
  for (const text of scene.texts) {
    const angle = scene.layout.tree.angles[text];
    const side = Math.cos(angle) < 0 ? -1 : 1;
    pen.save();
    pen.translate(scene.x[text], scene.y[text]);
    pen.rotate(side < 0 ? angle + Math.PI : angle);
    setFont(pen, size, selected.includes(text));
    Object.assign(pen, {
      textAlign: side < 0 ? "right" : "left",
      fillStyle: isBright(text) ? INK : FAINT_INK,
    });
    pen.fillText(shortened(NAMES[text]), 9 * side, 0);
    pen.restore();
  }
}

function writeSupport(placer, scene) {
  const { support, parents } = scene.layout.tree;
  if (!support) return;
  setFont(placer.pen, 9.5, false);
  for (let node = N_TEXTS; node < parents.length; node++) {
    if (parents[node] < 0 || support[node] >= 1) continue;
    placer.place(percent(support[node]), scene.x[node], scene.y[node], 0, "#5f6570");
  }
}

function paintLabels(pen, scene) {
  Object.assign(pen, { globalAlpha: 1, textBaseline: "middle", textAlign: "left" });
  const placer = new LabelPlacer(pen, scene);
  if (scene.layout.tree && leafRoom(scene) >= SMALLEST_TREE_LABEL) {
    nameLeaves(pen, scene);
    writeSupport(placer, scene);
    return [];
  }
  const selected = selectedTexts();
  const texts = scene.texts.filter(isBright);
  const few = scene.texts.length <= FEW_TEXTS;
  const sparse =
    texts.length * AREA_FOR_A_NAME < scene.width * scene.height * (scene.layout.tree ? 0.4 : 1);
  selected.forEach((text, end) =>
    placer.name(text, 12.5, true, state.link === null ? INK : END_COLORS[end]),
  );
  if (sparse) (few ? scene.texts : texts).forEach((text) => placer.keepClear(text));
  if (sparse || !nameGroups(placer, scene, texts)) {
    const neighbors = shown.ownLinks.slice(0, 100).flatMap(endsOf);
    const largestFirst = texts.sort((a, b) => DATA.network.sizes[b] - DATA.network.sizes[a]);
    for (const text of new Set([
      ...neighbors,
      ...(sparse ? largestFirst : largestFirst.slice(0, 25)),
    ])) {
      if (!selected.includes(text)) placer.name(text, texts.length > FEW_TEXTS ? 10.5 : 12, false);
    }
  }
  if (few) {
    for (const text of scene.texts) if (!isBright(text)) placer.name(text, 12, false, FAINT_INK);
  } else if (state.link !== null && state.view === "network") {
    nameGroups(placer, scene, scene.texts, FAINT_INK);
  }
  return placer.boxes.filter((box) => box.text !== undefined);
}
