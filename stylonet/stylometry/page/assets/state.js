// What the reader has chosen. Every part of the page follows it, so a selection outlasts a view.

const state = {
  view: "network",
  snapshot: ALL_SNAPSHOTS,
  leastWeight: 0, // a place in LINKS.weights
  leastSupport: 0,
  column: DATA.columns[DATA.colorBy],
  group: null, // the value of that column which is picked out
  matches: null, // the texts that the search has found
  text: null,
  link: null,
};

const followers = [];

// Call `follower` at the start, and whenever one of `keys` changes.
function follow(keys, follower) {
  followers.push({ keys, follower });
}

function change(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, follower } of followers) {
    if (keys.some((key) => changed.includes(key))) follower(changed);
  }
}

const earlierSelections = [];

function select({ text = null, link = null } = {}) {
  if (text === state.text && link === state.link) return;
  if (text === null && link === null) earlierSelections.length = 0;
  else earlierSelections.push({ text: state.text, link: state.link });
  change({ text, link });
}

function selectEarlier() {
  if (earlierSelections.length) change(earlierSelections.pop());
}

function selectedTexts() {
  if (state.link !== null) return endsOf(state.link);
  return state.text === null ? [] : [state.text];
}

// What follows from the state: the links that pass the filters, and what stands out.
const shown = { bestRanks: null, links: HEAVIEST_FIRST, ownLinks: [], bright: null };

function passesFilters(link) {
  return (
    LINKS.weightCodes[link] >= state.leastWeight &&
    (!shown.bestRanks || shown.bestRanks[link] > 0) &&
    (!state.leastSupport || LINKS.support[link] >= Math.fround(state.leastSupport))
  );
}

function brightTexts() {
  if (state.matches) return state.matches;
  const selected = selectedTexts();
  if (selected.length) return [...selected, ...shown.ownLinks.flatMap(endsOf)];
  if (state.group === null) return null;
  return upTo(N_TEXTS).filter((text) => state.column.codes[text] === state.group);
}

follow(["snapshot"], () => {
  shown.bestRanks = state.snapshot === ALL_SNAPSHOTS ? null : bestRanksIn(state.snapshot);
});

const FILTERS = ["snapshot", "leastWeight", "leastSupport"];

follow(FILTERS, () => {
  shown.links = HEAVIEST_FIRST.filter(passesFilters);
});

follow([...FILTERS, "text", "link", "group", "matches"], () => {
  if (state.link !== null) shown.ownLinks = [state.link];
  else shown.ownLinks = state.text === null ? [] : linksOf(state.text).filter(passesFilters);
  const bright = brightTexts();
  shown.bright = bright && new Uint8Array(N_TEXTS);
  for (const text of bright ?? []) shown.bright[text] = 1;
});
