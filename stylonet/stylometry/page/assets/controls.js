// The view buttons, the sliders, the colouring and its legend.

const MOST_LEGEND_ROWS = 150;

function bindSlider(id, key, { toState = Number, toSlider = Number, say }) {
  byId(id).oninput = () => change({ [key]: toState(byId(id).value) });
  follow([key], () => {
    byId(id).value = toSlider(state[key]);
    byId(id).ariaValueText = byId(`${id}-value`).value = say(state[key]);
  });
}

function rampLegend({ colors, low, high }) {
  return element(
    "div",
    {},
    element("div", {
      class: "ramp",
      style: { background: `linear-gradient(to right, ${colors})` },
    }),
    element("div", { class: "ends" }, element("span", {}, low), element("span", {}, high)),
  );
}

function groupLegend({ labels, codes }) {
  const counts = new Uint32Array(labels.length);
  for (const code of codes) counts[code]++;
  const largest = [...labels.keys()]
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_LEGEND_ROWS);
  const rows = largest
    .sort((a, b) => a - b)
    .map((code) =>
      element(
        "button",
        {
          "data-code": code,
          "aria-pressed": false,
          title: labels[code],
          onclick: () => pickGroup(code),
        },
        mark(code),
        element("span", { class: "name", dir: "auto" }, labels[code] ?? "(none)"),
        element("span", { class: "soft" }, number(counts[code])),
      ),
    );
  const rest = labels.length - rows.length;
  return rest ? [...rows, element("p", { class: "soft" }, `and ${number(rest)} more`)] : rows;
}

function pickGroup(code) {
  select();
  change({ group: state.group === code ? null : code });
}

// Arrow keys move within the legend, so that Tab passes it in one step.
function moveInLegend(event) {
  const back = ["ArrowUp", "ArrowLeft"].includes(event.key);
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  event.target[back ? "previousElementSibling" : "nextElementSibling"]?.focus();
}

const followsSnapshots = () =>
  Boolean(state.view === "network" ? NEIGHBORS : DATA[state.view].bySnapshot);

byId("title").textContent = document.title;
byId("snapshot").max = SNAPSHOTS.length - 1;
byId("weight").max = LINKS.weights.length - 1;
byId("snapshot-control").hidden = SNAPSHOTS.length === 1 || !NEIGHBORS;
byId("support-control").hidden = !LINKS.support;
byId("legend").onkeydown = moveInLegend;
byId("color").append(...DATA.columns.map(({ name }) => element("option", {}, name)));
byId("color").selectedIndex = DATA.colorBy;
byId("color").onchange = () =>
  change({ column: DATA.columns[byId("color").selectedIndex], group: null });

bindSlider("snapshot", "snapshot", { say: snapshotName });
bindSlider("weight", "leastWeight", {
  say: (code) => (code ? `${number(LINKS.weights[code])} or more` : "any"),
});
bindSlider("support", "leastSupport", {
  toState: (value) => value / 100,
  toSlider: (share) => 100 * share,
  say: (share) => (share ? `${percent(share)} or more` : "any"),
});

for (const button of byId("views").children) {
  button.onclick = () => change({ view: button.dataset.view });
  follow(["view"], () => (button.ariaPressed = String(state.view === button.dataset.view)));
}

follow(["view"], () => (byId("snapshot").disabled = !followsSnapshots()));

follow(["column"], () => {
  const { column } = state;
  byId("legend").replaceChildren(
    ...(column.ramp ? [rampLegend(column.ramp)] : groupLegend(column)),
  );
  byId("legend")
    .querySelectorAll("button")
    .forEach((button, at) => (button.tabIndex = at ? -1 : 0));
});

follow(["group"], () => {
  for (const button of byId("legend").querySelectorAll("button")) {
    button.ariaPressed = String(Number(button.dataset.code) === state.group);
  }
});
