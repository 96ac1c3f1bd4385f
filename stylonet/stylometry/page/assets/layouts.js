// Where the texts lie in each view: { x, y, caption }, with y downward; a tree also has `tree`.

function flatLayout({ positions, caption }) {
  const x = Float32Array.from(NAMES, (_, text) => positions[2 * text]);
  const y = Float32Array.from(NAMES, (_, text) => -positions[2 * text + 1]);
  return { x, y, caption };
}

// The tree is round, with the root in the middle. Its first N_TEXTS nodes are the texts.
function treeLayout(tree) {
  const x = tree.radii.map((radius, node) => radius * Math.cos(tree.angles[node]));
  const y = tree.radii.map((radius, node) => radius * Math.sin(tree.angles[node]));
  return { x, y, tree, caption: tree.caption };
}

const NETWORK_LAYOUT = flatLayout(DATA.network);
const madeLayouts = new Map();

// The layout for the state, or null where the page lacks that view.
function currentLayout() {
  if (state.view === "network") return NETWORK_LAYOUT;
  const { overall, bySnapshot } = DATA[state.view];
  const source = bySnapshot?.[state.snapshot] ?? overall;
  if (source && !madeLayouts.has(source)) {
    madeLayouts.set(source, (state.view === "tree" ? treeLayout : flatLayout)(source));
  }
  return madeLayouts.get(source) ?? null;
}

function boundsOf({ x, y }, texts) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const text of texts) {
    box.left = Math.min(box.left, x[text]);
    box.right = Math.max(box.right, x[text]);
    box.top = Math.min(box.top, y[text]);
    box.bottom = Math.max(box.bottom, y[text]);
  }
  return box;
}

// The nodes whose branches lead from the root to a text, or from one text to another.
function branchesTo({ parents }, texts) {
  const nodes = new Set();
  for (const text of texts) {
    for (let node = text; parents[node] >= 0; node = parents[node]) {
      if (!nodes.delete(node)) nodes.add(node);
    }
  }
  return nodes;
}
