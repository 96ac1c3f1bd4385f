// The evidence for one link: its ranks, its support, its words and their quotations.

const ENDS = ["a", "b"];
const RANKS_IN_A_ROW = 10;
const MOST_RANK_TABLES = 3; // above the words
const LONGEST_BAR = Math.log(4); // a word used 4 times as often as on average, or a quarter

const badge = (end) => element("span", { class: `badge ${ENDS[end]}` }, ENDS[end].toUpperCase());
const isChosen = (rank) => rank >= 1 && rank <= K;

function verdict(ranks, nLinking) {
  const total = ranks.length;
  const nMutual = ranks.filter(([one, other]) => one === 1 && other === 1).length;
  const inSo = (count, briefly) => {
    if (total === 1) return "";
    if (briefly) return count === total ? " in all" : ` in ${count}`;
    return count === total ? " in every snapshot" : ` in ${count} of the ${total} snapshots`;
  };
  if (nMutual === total) return `Each is the other’s nearest neighbour${inSo(total)}.`;
  const said = [`They are linked${inSo(nLinking)}.`];
  ["AB", "BA"].forEach(([chooser, other], end) => {
    const nFirst = ranks.filter((pair) => pair[end] === 1).length;
    if (nFirst) said.push(`${chooser}’s nearest neighbour is ${other}${inSo(nFirst, true)}.`);
    if (!ranks.some((pair) => isChosen(pair[end]))) {
      said.push(`The link is one-sided: ${chooser} has nearer neighbours than ${other}.`);
    }
  });
  return said.join(" ");
}

// The snapshots in rows that share a distance and a culling level.
function snapshotRows() {
  const rows = [];
  SNAPSHOTS.forEach((snapshot, at) => {
    const [name, last] = [seriesName(snapshot), rows.at(-1)];
    if (last?.name === name && last.snapshots.length < RANKS_IN_A_ROW) last.snapshots.push(at);
    else rows.push({ name, snapshots: [at], continues: last?.name === name });
  });
  return rows;
}

function rankTable({ name, snapshots, continues }, ranks) {
  const head = (at) => {
    const onclick = () => change({ snapshot: state.snapshot === at ? ALL_SNAPSHOTS : at });
    const properties = {
      onclick,
      "aria-pressed": state.snapshot === at,
      title: `Show the snapshot of ${snapshotName(at)}`,
    };
    return element(
      "th",
      { scope: "col" },
      element("button", properties, String(SNAPSHOTS[at].mfw)),
    );
  };
  const cell = (rank) =>
    element(
      "td",
      { class: rank === 1 ? "nearest" : isChosen(rank) ? "chosen" : null },
      rank ? String(rank) : `>${K}`,
    );
  return element(
    "table",
    { class: "ranks" },
    !continues && element("caption", {}, name),
    element(
      "tr",
      {},
      element("th", { scope: "row" }, DATA.feature === "word" ? "words" : "top"),
      snapshots.map(head),
    ),
    ["B for A", "A for B"].map((title, end) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, title),
        snapshots.map((at) => cell(ranks[at][end])),
      ),
    ),
  );
}

function bar(rate, average, end) {
  const reach = 50 * Math.max(-1, Math.min(1, Math.log(rate / average) / LONGEST_BAR));
  return element("span", {
    class: ENDS[end],
    style: { left: `${50 + Math.min(reach, 0)}%`, width: `${Math.abs(reach)}%` },
  });
}

function wordTable(id, words) {
  const head = (...content) => element("th", { scope: "col" }, content);
  const row = ({ word, rates, average, pull }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", dir: "auto" }, word),
      element(
        "td",
        {},
        element(
          "div",
          { class: "bars" },
          rates.map((rate, end) => bar(rate, average, end)),
        ),
      ),
      [...rates, average].map((rate) => element("td", {}, rate.toFixed(rate < 100 ? 1 : 0))),
      element("td", { class: "soft" }, `${(100 * pull).toFixed(1).replace("-", "−")}%`),
    );
  return element(
    "table",
    { class: "words", id },
    element(
      "thead",
      {},
      element(
        "tr",
        {},
        head(),
        head("less · more"),
        head(badge(0)),
        head(badge(1)),
        head("mean"),
        head("pull"),
      ),
    ),
    element("tbody", {}, words.map(row)),
  );
}

function quotations(link, words) {
  const quote = (parts, end) =>
    element(
      "blockquote",
      {},
      badge(end),
      element("span", { dir: "auto" }, "…", parts[0], element("mark", {}, parts[1]), parts[2], "…"),
    );
  const pairs = words
    .map(({ column, word }) => ({
      word,
      uses: endsOf(link).map((text) => quotationOf(text, column)),
    }))
    .filter(({ uses }) => uses.every(Boolean))
    .map(({ word, uses }) =>
      element(
        "div",
        { class: "quotations" },
        DATA.feature !== "word" && aside(word),
        uses.map(quote),
      ),
    );
  return [
    heading("In their own words"),
    pairs.length ? pairs : aside("The page holds no quotations for this link."),
  ];
}

function wordEvidence(link) {
  const words = wordsOf(link);
  const features = `${DATA.feature[0].toUpperCase()}${DATA.feature.slice(1)}s`;
  const title = heading(`${features} that draw them together`);
  if (!words) {
    const call = `sn.link_evidence(network, ${endsOf(link)
      .map((text) => JSON.stringify(NAMES[text]))
      .join(", ")})`;
    return [
      title,
      aside("To keep the page small, they are left out for this link. In Python:"),
      element("code", { class: "prose" }, call),
    ];
  }
  const [together, apart] = [
    words.filter(({ pull }) => pull > 0),
    words.filter(({ pull }) => pull < 0),
  ];
  return [
    title,
    aside(
      together.length
        ? `Both depart from the corpus’s mean in the same way. Uses per 10,000 ${DATA.feature}s.`
        : "None: the two share no departure from the corpus’s mean.",
    ),
    together.length > 0 && wordTable("together", together),
    DATA.quotations && quotations(link, together),
    apart.length > 0 && [heading(`${features} that hold them apart`), wordTable("apart", apart)],
  ];
}

function explanations() {
  const terms = [
    [
      "Weight",
      "What the ranks add up to, over all snapshots. The nearer the neighbour, the more it counts.",
    ],
    [
      "Support",
      `The share of ${number(DATA.replicates)} bootstrap replicates, each with the ${DATA.feature}s drawn anew at random, that have this link. A text that very many choose keeps only the nearest of them.`,
    ],
    [
      "Pull",
      `How much nearer a ${DATA.feature} puts the two to each other than to the average text, as a share of their whole distance from that text, over the snapshots that link them.`,
    ],
  ];
  return folder(
    "What the numbers mean",
    definitions(terms.filter(([term]) => term !== "Support" || LINKS.support)),
    aside(
      "If names, topics or spellings lead the list, the link may be one of subject or edition rather than of style.",
    ),
  );
}

function linkPanel(link) {
  const ranks = NEIGHBORS && upTo(SNAPSHOTS.length).map((snapshot) => ranksOf(link, snapshot));
  const nLinking = ranks?.filter(
    ([one, other]) => isChosen(one) || (!LINKS.directed && isChosen(other)),
  ).length;
  const tables = ranks ? snapshotRows().map((row) => rankTable(row, ranks)) : [];
  const name = (text, end) =>
    targetRow(
      { text },
      {},
      badge(end),
      element("span", { class: "name", dir: "auto" }, NAMES[text]),
    );
  return [
    element("h2", { class: "pair", tabindex: -1 }, endsOf(link).map(name)),
    ranks && element("p", { class: "verdict" }, verdict(ranks, nLinking)),
    figures([
      [
        number(weightOf(link)),
        `weight${LINKS.directed ? " from A to B," : ""} out of ${number(DATA.greatestWeight)}`,
      ],
      ...(LINKS.support ? [[percent(LINKS.support[link]), "bootstrap support"]] : []),
    ]),
    ranks && [
      heading("Rank in each snapshot"),
      aside(
        `Where each stands among the other’s neighbours. ${K > 1 ? `Ranks 1 to ${K} make` : "Rank 1 makes"} a link.`,
      ),
      tables.slice(0, MOST_RANK_TABLES),
    ],
    wordEvidence(link),
    tables.length > MOST_RANK_TABLES && [
      heading("Rank in the other snapshots"),
      tables.slice(MOST_RANK_TABLES),
    ],
    explanations(),
  ];
}
