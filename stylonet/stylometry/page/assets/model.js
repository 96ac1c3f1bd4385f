// The network's data, and the questions that the page asks of it. Texts and links are numbers.

const { names: NAMES, links: LINKS, snapshots: SNAPSHOTS, neighbors: NEIGHBORS } = DATA;
const N_TEXTS = NAMES.length;
const N_LINKS = LINKS.sources.length;
const K = DATA.k;
const ALL_SNAPSHOTS = -1;

const weightOf = (link) => LINKS.weights[LINKS.weightCodes[link]];
const endsOf = (link) => [LINKS.sources[link], LINKS.targets[link]];
const otherEnd = (link, text) => LINKS.sources[link] + LINKS.targets[link] - text;
const valueOf = (column, text) => column.labels[column.codes[text]];
const colorOf = (column, text) => column.colors[column.codes[text]];
const upTo = (count) => Array.from({ length: count }, (_, at) => at);

// The first place in 0 ... count that does not lie before what is sought.
function bisect(count, liesBefore) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (liesBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Links are sorted by source, then target. Gives -1 where there is none.
function linkBetween(from, to) {
  const { sources, targets, directed } = LINKS;
  const [a, b] = directed || from < to ? [from, to] : [to, from];
  const at = bisect(N_LINKS, (i) => sources[i] < a || (sources[i] === a && targets[i] < b));
  return sources[at] === a && targets[at] === b ? at : -1;
}

// A counting sort, since there may be a million links but there are few weights.
const HEAVIEST_FIRST = (() => {
  const next = new Uint32Array(LINKS.weights.length);
  for (let link = 0; link < N_LINKS; link++) next[LINKS.weightCodes[link]]++;
  for (let code = next.length - 1, start = 0; code >= 0; code--) {
    [next[code], start] = [start, start + next[code]];
  }
  const order = new Uint32Array(N_LINKS);
  for (let link = 0; link < N_LINKS; link++) order[next[LINKS.weightCodes[link]]++] = link;
  return order;
})();

function linksOf(text) {
  const found = [];
  for (let link = 0; link < N_LINKS; link++) {
    if (LINKS.sources[link] === text || LINKS.targets[link] === text) found.push(link);
  }
  return found.sort((one, other) => weightOf(other) - weightOf(one));
}

// The texts that `text` chose in a snapshot, nearest first. N_TEXTS stands for nobody.
function nearestTo(text, snapshot) {
  const first = (snapshot * N_TEXTS + text) * K;
  return NEIGHBORS.subarray(first, first + K);
}

// The rank that each end of a link gives the other; 0 where it is only known to be over K.
function ranksOf(link, snapshot) {
  const first = 2 * (snapshot * N_LINKS + link);
  if (DATA.ranks) return [...DATA.ranks.subarray(first, first + 2)];
  const [a, b] = endsOf(link);
  return [nearestTo(a, snapshot).indexOf(b) + 1, nearestTo(b, snapshot).indexOf(a) + 1];
}

// For each link, the better of its ranks in a snapshot, or 0 if that snapshot lacks it.
function bestRanksIn(snapshot) {
  const best = new Uint8Array(N_LINKS);
  for (let rank = K; rank >= 1; rank--) {
    for (let text = 0; text < N_TEXTS; text++) {
      const link = linkBetween(text, NEIGHBORS[(snapshot * N_TEXTS + text) * K + rank - 1]);
      if (link >= 0) best[link] = rank;
    }
  }
  return best;
}

// The words that draw a link's texts together or hold them apart; null if the page lacks them.
function wordsOf(link) {
  const { links, columns, pulls, rates, labels, averages } = DATA.words;
  const row = bisect(links.length, (at) => links[at] < link);
  if (links[row] !== link) return null;
  const width = columns.length / links.length;
  return upTo(width)
    .map((place) => row * width + place)
    .filter((at) => columns[at] < labels.length)
    .map((at) => ({
      column: columns[at],
      word: labels[columns[at]],
      pull: pulls[at],
      rates: [rates[2 * at], rates[2 * at + 1]],
      average: averages[columns[at]],
    }));
}

const quotationOf = (text, column) => DATA.quotations?.[`${text} ${column}`];
