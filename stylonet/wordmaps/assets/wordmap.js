// A word map on a canvas. `state.word` is a position in DATA.names, so it outlives a change of view.

const canvas = byId("map");
const pen = canvas.getContext("2d");
const state = { view: DATA.views[0], word: -1, pair: -1, yaw: 0, pitch: 0, zoom: 1, x: 0, y: 0 };
let drawn = [];

const count = (number) => number.toLocaleString("en");
const units = (number) => `${count(number)} ${DATA.unit}${number === 1 ? "" : "s"}`;
const nameOf = (at) => DATA.names[state.view.words[at]];
const chosen = () => state.view.words.indexOf(state.word);
const dot = (row, values, at) => row.reduce((sum, each, axis) => sum + each * values[at + axis], 0);

// The pairs of the chosen word, or all pairs, closest first.
function listedPairs() {
  const { a, b } = state.view, word = chosen();
  return [...a.keys()].filter((pair) => word < 0 || a[pair] === word || b[pair] === word);
}

// Drawing

function camera(width, height) {
  const { view, yaw, pitch } = state, solid = view.dimensions === 3;
  const [cy, sy, cp, sp] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  const rows = [[cy, 0, sy], [sp * sy, cp, -sp * cy], [-cp * sy, sp, cp * cy]];
  // All groups share one scale, so that switching between them shows what moves.
  const alike = view.reference ? DATA.views.filter((each) => each.reference) : [view];
  const reach = [0, 1, 2].map((axis) => alike.reduce((most, { points }) => points.reduce(
    (far, value, at) => (at % 3 === axis ? Math.max(far, Math.abs(value)) : far), most), 1e-6));
  const radius = Math.max(...alike.flatMap(({ points, words }) =>
    words.map((_, at) => Math.hypot(...points.subarray(3 * at, 3 * at + 3)))));
  const [across, up] = solid ? [radius, 1.1 * radius] : reach;
  const scale = state.zoom * Math.min((width / 2 - 34) / across, (height / 2 - 34) / up);
  const project = (values, at) => {
    const depth = solid ? dot(rows[2], values, at) / up : 0, near = 1 / (1 - depth / 6);
    const x = width / 2 + state.x + scale * near * dot(rows[0], values, at);
    return { x, y: height / 2 + state.y - scale * near * dot(rows[1], values, at), depth, near };
  };
  return { rows, reach, scale, project };
}

function line(from, to, color, width) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

// A floor, and a stalk from each word down to it, show the depth.
function drawFloor({ reach: [x, y, z], project }) {
  for (let step = -1; step <= 1; step += 0.25) {
    line(project([step * x, -y, -z], 0), project([step * x, -y, z], 0), "#e6e3dc", 1);
    line(project([-x, -y, step * z], 0), project([x, -y, step * z], 0), "#e6e3dc", 1);
  }
  const { points } = state.view;
  for (const word of drawn.length <= 150 ? drawn : []) {
    line(word, project([points[3 * word.at], -y, points[3 * word.at + 2]], 0), "#22252b18", 1);
  }
}

function drawRegion(word, { rows, scale }) {
  const { regions } = state.view;
  const entry = (one, other) =>
    dot(one, [0, 1, 2].map((row) => dot(other, regions, 9 * word.at + 3 * row)), 0);
  const [xx, xy, yy] = [entry(rows[0], rows[0]), entry(rows[0], rows[1]), entry(rows[1], rows[1])];
  if (Number.isNaN(xx)) return;
  const spread = Math.hypot((xx - yy) / 2, xy);
  const radius = (sign) => scale * word.near * Math.sqrt(Math.max(0, (xx + yy) / 2 + sign * spread));
  pen.beginPath();
  pen.ellipse(word.x, word.y, radius(1), radius(-1), -Math.atan2(2 * xy, xx - yy) / 2, 0, 7);
  Object.assign(pen, { fillStyle: `${word.color}26`, strokeStyle: word.color, lineWidth: 1 });
  pen.fill();
  pen.stroke();
}

function drawLabels(words, width) {
  const taken = words.filter((word) => !word.faint).map(({ x, y }) => ({ x: x - 3, y, long: 6, high: 8 }));
  Object.assign(pen, { textBaseline: "middle", lineJoin: "round", lineWidth: 3, strokeStyle: "#fff" });
  for (const word of words) {
    const text = nameOf(word.at) + (state.view.p?.[word.at] <= 0.05 ? " *" : "");
    pen.font = `${word.at === chosen() ? 700 : 400} ${Math.round(13 * word.near)}px system-ui, sans-serif`;
    const long = pen.measureText(text).width, gap = word.radius + 3;
    const spot = [[gap, 0], [-gap - long, 0], [-long / 2, -gap - 6], [-long / 2, gap + 6]]
      .map(([x, y]) => ({ x: word.x + x, y: word.y + y, long, high: 13 }))
      .find(({ x, y }) => x >= 0 && x + long <= width && taken.every(
        (other) => Math.abs(other.y - y) > other.high || other.x > x + long || x > other.x + other.long));
    word.label = spot;
    if (!spot) continue;
    taken.push(spot);
    pen.fillStyle = word.faint ? "#9a9ea6" : "#22252b";
    pen.strokeText(text, spot.x, spot.y);
    pen.fillText(text, spot.x, spot.y);
  }
}

function draw() {
  const { clientWidth: width, clientHeight: height } = canvas, { view } = state, word = chosen();
  if (width < 80 || height < 80) return;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  const seen = camera(width, height), most = Math.max(...view.units);
  const links = listedPairs().slice(0, word < 0 ? +byId("links").value : 8);
  if (state.pair >= 0 && !links.includes(state.pair)) links.push(state.pair);
  const linked = new Set(links.flatMap((pair) => [view.a[pair], view.b[pair]]));
  drawn = view.words.map((index, at) => {
    const place = seen.project(view.points, 3 * at), faint = word >= 0 && at !== word && !linked.has(at);
    const radius = place.near * (3 + 6 * Math.sqrt(view.units[at] / most)) * Math.min(1, width / 600);
    return { ...place, at, radius, faint, color: DATA.colors[index] };
  });
  if (view.dimensions === 3) drawFloor(seen);
  for (const each of view.reference ? drawn : []) {
    if (view.regions && (word < 0 ? view.p?.[each.at] <= 0.05 : each.at === word)) drawRegion(each, seen);
    if (!each.faint) line(each, seen.project(view.reference, 3 * each.at), each.color, 1.5);
  }
  for (const pair of links) {
    const strength = Math.max(0, view.similarity[pair] / view.similarity[0]);
    const color = pair === state.pair ? "#d55e00" : "#1d4f7c40";
    line(drawn[view.a[pair]], drawn[view.b[pair]], color, 0.6 + 3 * strength);
  }
  for (const each of drawn.toSorted((one, other) => one.depth - other.depth)) {
    pen.globalAlpha = each.faint ? 0.3 : Math.min(1, 0.9 + each.depth / 2);
    Object.assign(pen, { fillStyle: view.implicit?.[each.at] ? "#fff" : each.color, strokeStyle: "#0008", lineWidth: 0.7 });
    pen.beginPath();
    pen.arc(each.x, each.y, each.radius, 0, 7);
    pen.fill();
    pen.stroke();
  }
  pen.globalAlpha = 1;
  const urgency = (each) => (each.at === word ? 1e3 : 0) - 100 * each.faint + each.radius;
  drawLabels(drawn.toSorted((one, other) => urgency(other) - urgency(one)), width);
}

// The panel

function quotations(pair) {
  const { a, b, words, reference } = state.view;
  const quoted = DATA.quotes?.[`${words[a[pair]]} ${words[b[pair]]}`];
  if (!quoted) {
    const advice = DATA.quotes ? "Only the closest pairs are quoted here" : "Run with --quotes to see examples here";
    const option = `--pairs "${nameOf(a[pair])},${nameOf(b[pair])}"`;
    return element("p", { class: "soft" }, `${advice}; ${option} writes out every ${DATA.unit}.`);
  }
  return [
    reference && element("p", { class: "soft" }, "Examples from all texts:"),
    quoted.map(([name, ...pieces]) => element("blockquote", { dir: "auto" },
      pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece)),
      element("cite", {}, name))),
  ];
}

function pairRows(pair) {
  const { a, b, joint, similarity, units: own, nUnits } = state.view, word = chosen();
  const label = [a[pair], b[pair]].filter((at) => at !== word).map(nameOf).join(" + ");
  const open = pair === state.pair, chance = (own[a[pair]] * own[b[pair]]) / nUnits;
  const onclick = () => {
    update({ pair: open ? -1 : pair });
    byId(`pair${pair}`).focus();
  };
  const cells = [
    element("button", { id: `pair${pair}`, onclick, "aria-expanded": open }, label),
    count(joint[pair]), chance < 10 ? chance.toFixed(1) : count(Math.round(chance)),
    similarity[pair].toFixed(3),
  ];
  return [
    element("tr", {}, cells.map((cell) => element("td", {}, cell))),
    open && element("tr", {}, element("td", { colspan: 4 }, quotations(pair))),
  ];
}

function describe() {
  const { view } = state, word = chosen(), p = view.p?.[word];
  byId("about").textContent = `${count(view.words.length)} entries in ${units(view.nUnits)}; ${view.about}.`;
  byId("hint").textContent = [
    `Drag to ${view.dimensions === 3 ? "turn" : "move"}, scroll to zoom, click a word.`,
    view.reference ? "A tail leads to the word's place in the reference map." : "Colours are clusters.",
    view.p ? "* differs from the other groups (p ≤ 0.05)." : "",
    view.regions ? "Ellipses are 95% regions." : "",
  ].join(" ");
  byId("word").value = state.word;
  const heads = [word < 0 ? "Pair" : "With", "Together", "By chance", DATA.coefficient];
  byId("details").replaceChildren(element("div", {},
    element("h2", {}, word < 0 ? "Closest pairs" : nameOf(word)),
    word < 0 && state.word >= 0 && element("p", { class: "soft" }, `${DATA.names[state.word]} is not in this map.`),
    word >= 0 && element("p", { class: "soft" }, `In ${units(view.units[word])}.`,
      view.implicit?.[word] && " Taken as implicit, at the origin.",
      p !== undefined && ` Difference from the other groups: p = ${p.toFixed(3)}.`),
    element("table", {},
      element("thead", {}, element("tr", {}, heads.map((head) => element("th", {}, head)))),
      element("tbody", {}, listedPairs().slice(0, word < 0 ? 50 : 200).map(pairRows)))));
}

function update(changes) {
  Object.assign(state, changes);
  describe();
  draw();
}

// Pointing and keys

function resetView() {
  const solid = state.view.dimensions === 3;
  update({ yaw: solid ? 0.45 : 0, pitch: solid ? 0.35 : 0, zoom: 1, x: 0, y: 0 });
}

function drag(x, y, moving) {
  if (moving || state.view.dimensions < 3) Object.assign(state, { x: state.x + x, y: state.y + y });
  else {
    state.yaw += x / 150;
    state.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, state.pitch + y / 150));
  }
  draw();
}

function zoomBy(factor) {
  const zoom = Math.max(0.4, Math.min(40, state.zoom * factor)), ratio = zoom / state.zoom;
  Object.assign(state, { zoom, x: state.x * ratio, y: state.y * ratio });
  draw();
}

function wordAt({ offsetX: x, offsetY: y }) {
  const gap = (word) => Math.hypot(word.x - x, word.y - y) - word.radius;
  const nearest = drawn.reduce((best, word) => (gap(word) < gap(best) ? word : best));
  const named = drawn.find(({ label }) => label && Math.abs(label.y - y) < 8 && x > label.x && x < label.x + label.long);
  const word = gap(nearest) < 2 || (!named && gap(nearest) < 10) ? nearest : named;
  return word ? state.view.words[word.at] : -1;
}

const pointers = new Map();
let travelled = 0;
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (!pointers.size) travelled = 0;
  pointers.set(event.pointerId, event);
};
canvas.onpointermove = (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return void (canvas.style.cursor = wordAt(event) < 0 ? "" : "pointer");
  const other = [...pointers.values()].find((each) => each !== before);
  const [x, y] = [event.clientX - before.clientX, event.clientY - before.clientY];
  const from = (each) => Math.hypot(each.clientX - other.clientX, each.clientY - other.clientY) + 1;
  pointers.set(event.pointerId, event);
  travelled += Math.hypot(x, y);
  if (other) zoomBy(from(event) / from(before));
  drag(x / pointers.size, y / pointers.size, other || event.shiftKey);
};
canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
canvas.onpointerup = (event) => {
  if (pointers.delete(event.pointerId) && travelled < 5) update({ word: wordAt(event), pair: -1 });
};
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-Math.sign(event.deltaY) / 8));
}, { passive: false });
canvas.onkeydown = (event) => {
  const step = { ArrowLeft: [-15, 0], ArrowRight: [15, 0], ArrowUp: [0, -15], ArrowDown: [0, 15] }[event.key];
  const factor = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
  if (event.ctrlKey || event.metaKey) return;
  if (step) drag(...step, event.shiftKey);
  else if (factor) zoomBy(factor);
  else if (event.key === "Escape") update({ word: -1, pair: -1 });
  else return;
  event.preventDefault();
};

byId("view").append(...DATA.views.map(({ title }, at) => new Option(title, at)));
byId("word").append(new Option("(all)", -1), ...DATA.names.map((name, at) => new Option(name, at))
  .sort((one, other) => one.text.localeCompare(other.text)));
Object.assign(byId("links"), { max: 5 * DATA.names.length, value: DATA.names.length, oninput: draw });
byId("word").onchange = ({ target }) => update({ word: +target.value, pair: -1 });
byId("view").onchange = ({ target }) => {
  const before = state.view.dimensions;
  update({ view: DATA.views[target.value], pair: -1 });
  if (state.view.dimensions !== before) resetView();
};
byId("reset").onclick = resetView;
byId("save").onclick = () => element("a", { href: canvas.toDataURL(), download: "word-map.png" }).click();
new ResizeObserver(draw).observe(canvas);
resetView();
