// How numbers and snapshots are put into words.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const number = (value) => (Math.abs(value) >= 100 ? WHOLE : THREE_DIGITS).format(value);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// Only what is certain is called 100%.
const percent = (share) => `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;

const varies = (key) => SNAPSHOTS.some((snapshot) => snapshot[key] !== SNAPSHOTS[0][key]);

function seriesName({ distance, culling }) {
  return culling || varies("culling") ? `${distance}, culling ${culling}%` : distance;
}

function snapshotName(snapshot) {
  if (snapshot === ALL_SNAPSHOTS) return `all ${SNAPSHOTS.length}`;
  const size = counted(SNAPSHOTS[snapshot].mfw, DATA.feature);
  return varies("distance") || varies("culling")
    ? `${size}, ${seriesName(SNAPSHOTS[snapshot])}`
    : size;
}

const linkName = (link) =>
  endsOf(link)
    .map((text) => NAMES[text])
    .join(LINKS.directed ? " → " : " – ");
