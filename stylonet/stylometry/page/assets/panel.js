// The details beside the picture: of the whole corpus, of a text, or (evidence.js) of a link.

const panel = byId("panel");
const MOST_NEIGHBOR_ROWS = 200;

const heading = (words) => element("h3", {}, words);
const aside = (...words) => element("p", { class: "soft" }, words);
const folder = (title, ...content) =>
  element("details", {}, element("summary", {}, title), content);
const definitions = (pairs) =>
  element(
    "dl",
    {},
    pairs.map(([term, value]) => [element("dt", {}, term), element("dd", { dir: "auto" }, value)]),
  );
const figures = (pairs) =>
  element(
    "div",
    { class: "figures" },
    pairs.map(([value, name]) => element("div", {}, element("b", {}, value), name)),
  );

// A row that marks its text or link in the picture while pointed at, and selects it when pressed.
function targetRow(target, properties, ...content) {
  const point = () => showTarget(target);
  const leave = () => showTarget(null);
  const onclick = () => {
    select(target);
    if (!selectionIsInSight()) revealSelection();
    focusPanel();
  };
  const handlers = {
    onclick,
    onpointerenter: point,
    onfocus: point,
    onpointerleave: leave,
    onblur: leave,
  };
  return element("button", { class: "row", ...handlers, ...properties }, content);
}

const named = (text, prefix = "") => [
  markOf(text),
  element("span", { class: "name", dir: "auto", title: NAMES[text] }, prefix + NAMES[text]),
];

function linkRow(link, label) {
  const width = `${(100 * weightOf(link)) / DATA.greatestWeight}%`;
  return targetRow(
    { link },
    { class: passesFilters(link) ? "row" : "row faint" },
    label,
    element("span", { class: "meter" }, element("span", { style: { width } })),
    element("span", { class: "number" }, number(weightOf(link))),
    LINKS.support && element("span", { class: "number soft" }, percent(LINKS.support[link])),
  );
}

// The heaviest links between texts of different colour are where a reader has most to learn.
function crossingLinks() {
  const { codes, labels, ramp, name } = state.column;
  const differ = (a, b) =>
    codes[a] !== codes[b] && labels[codes[a]] !== null && labels[codes[b]] !== null;
  const bothEnds = (link) =>
    element(
      "span",
      { class: "name" },
      endsOf(link).map((text) => element("span", {}, named(text))),
    );
  const links = [];
  for (const link of ramp ? [] : shown.links) {
    if (differ(...endsOf(link)) && links.push(link) === 6) break;
  }
  return (
    links.length > 0 && [
      heading(`Heaviest links where ${name} differs`),
      element(
        "div",
        { id: "crossing" },
        links.map((link) => linkRow(link, bothEnds(link))),
      ),
    ]
  );
}

const KEYS = [
  ["/", "find a text"],
  ["1, 2, 3", "network, tree, map"],
  ["[ and ]", "previous and next snapshot"],
  ["+, −, 0", "zoom in, zoom out, fit"],
  ["Arrows", "move the picture, once it has the focus; Enter selects the text in its middle"],
  ["Backspace", "back to the last selection"],
  ["Esc", "clear the selection"],
];

function overviewPanel() {
  const list = (lines) =>
    element(
      "ul",
      {},
      lines.map((line) => element("li", {}, line)),
    );
  const { unit } = DATA;
  const snapshots =
    SNAPSHOTS.length > 1
      ? `in each of ${SNAPSHOTS.length} snapshots, and the links are added up. The heavier a link, the less it depends on the choice of snapshot`
      : `at ${snapshotName(0)}`;
  return [
    element("h2", { tabindex: -1 }, "How to read this"),
    element(
      "p",
      {},
      `Each ${unit} is linked to the ${K > 1 ? `${K} that are` : "one that is"} nearest to it in style, ${snapshots}.`,
    ),
    element("p", {}, `Select a ${unit} for its neighbours, and a link for the evidence behind it.`),
    crossingLinks(),
    DATA.notes.length > 0 && [heading("Notes"), list(DATA.notes)],
    DATA.omitted.length > 0 &&
      element("div", { id: "omitted" }, heading("Left out of this page"), list(DATA.omitted)),
    folder("Method", element("p", { class: "prose", id: "method" }, DATA.method)),
    folder("Keys", definitions(KEYS)),
  ];
}

function textPanel(text) {
  const links = linksOf(text);
  const label = (link) => {
    const arrow = !LINKS.directed ? "" : LINKS.sources[link] === text ? "→ " : "← ";
    return named(otherEnd(link, text), arrow);
  };
  const known = DATA.columns.filter((column) => valueOf(column, text) !== null);
  const leads = (column) =>
    column === state.column || /^(author|title|work|year|date)$/i.test(column.name);
  const facts = (columns) =>
    definitions(columns.map((column) => [column.name, valueOf(column, text)]));
  return [
    element("h2", { tabindex: -1 }, markOf(text), element("span", { dir: "auto" }, NAMES[text])),
    facts(known.filter(leads)),
    state.snapshot !== ALL_SNAPSHOTS && [
      heading(`Nearest at ${snapshotName(state.snapshot)}`),
      element(
        "div",
        { id: "nearest" },
        [...nearestTo(text, state.snapshot)].map((other, at) => {
          const link = linkBetween(text, other);
          return link >= 0 && linkRow(link, named(other, `${at + 1}. `));
        }),
      ),
    ],
    heading(`Its ${counted(links.length, "link")}`),
    aside(
      `By weight, out of ${number(DATA.greatestWeight)}${LINKS.support ? ", with their support" : ""}.`,
    ),
    element(
      "div",
      { id: "neighbors" },
      links.slice(0, MOST_NEIGHBOR_ROWS).map((link) => linkRow(link, label(link))),
    ),
    links.length > MOST_NEIGHBOR_ROWS &&
      aside(`The other ${number(links.length - MOST_NEIGHBOR_ROWS)} are in edges.csv.`),
    heading(`More about this ${DATA.unit}`),
    facts(known.filter((column) => !leads(column))),
  ];
}

function focusPanel() {
  panel.querySelector("h2").focus({ preventScroll: true });
}

function goBack() {
  selectEarlier();
  if (!selectionIsInSight()) revealSelection();
}

function navigation() {
  return element(
    "nav",
    {},
    element("button", { onclick: goBack }, "‹ Back"),
    element("button", { onclick: () => select() }, "Close"),
  );
}

follow([...FILTERS, "text", "link", "column"], (changed) => {
  const { text, link } = state;
  const selecting = text !== null || link !== null;
  const focused = [...panel.querySelectorAll("h2, button")].indexOf(document.activeElement);
  const content =
    link !== null ? linkPanel(link) : text !== null ? textPanel(text) : overviewPanel();
  panel.classList.toggle("selection", selecting);
  panel.replaceChildren(element("div", {}, selecting && navigation(), content));
  if (changed.includes("text") || changed.includes("link")) {
    panel.scrollTop = byId("side").scrollTop = 0;
    byId("spoken").textContent =
      link !== null ? `Link: ${linkName(link)}` : (NAMES[text] ?? "Nothing selected");
    if (focused >= 0) focusPanel();
  } else panel.querySelectorAll("h2, button")[focused]?.focus({ preventScroll: true });
});
