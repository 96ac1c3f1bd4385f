// Finds texts by name or by the value of a column, whatever the case and accents.

const MOST_RESULTS = 8;
const STROKED_LETTERS = { ł: "l", ø: "o", đ: "d", ß: "ss", ı: "i", ς: "σ" };

function folded(words) {
  const bare = words
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[łøđßıς]/g, (letter) => STROKED_LETTERS[letter]).replaceAll("_", " ");
}

let searchIndex = null;

// The texts that hold every term; first those that hold them all in their name.
function findTexts(query) {
  searchIndex ??= {
    names: NAMES.map(folded),
    columns: DATA.columns
      .filter((column) => column.given)
      .map(({ labels, codes }) => ({ codes, labels: labels.map((label) => folded(label ?? "")) })),
  };
  const { names, columns } = searchIndex;
  const terms = folded(query).trim().split(/\s+/);
  const [exact, named, described] = [[], [], []];
  const inColumn = (text, term) =>
    columns.some(({ labels, codes }) => labels[codes[text]].includes(term));
  const whole = terms.join(" ");
  names.forEach((name, text) => {
    if (name === whole) exact.push(text);
    else if (terms.every((term) => name.includes(term))) named.push(text);
    else if (terms.every((term) => name.includes(term) || inColumn(text, term)))
      described.push(text);
  });
  return [...exact, ...named, ...described];
}

let activeResult = 0;

function resultRow(text, at) {
  const onclick = () => chooseResult(text);
  return element(
    "li",
    { id: `result-${at}`, role: "option", "aria-selected": at === activeResult, onclick },
    markOf(text),
    element("span", { class: "name", dir: "auto" }, NAMES[text]),
    element("span", { class: "soft" }, shortened(valueOf(state.column, text) ?? "")),
  );
}

function showResults() {
  const [field, list, { matches }] = [byId("search"), byId("results"), state];
  list.hidden = !matches || document.activeElement !== field;
  field.ariaExpanded = String(!list.hidden);
  field.setAttribute(
    "aria-activedescendant",
    list.hidden || !matches.length ? "" : `result-${activeResult}`,
  );
  if (list.hidden) return;
  list.replaceChildren(...matches.slice(0, MOST_RESULTS).map(resultRow));
  const rest = matches.length - MOST_RESULTS;
  const remark =
    rest > 0
      ? `and ${number(rest)} more, marked in the picture`
      : matches.length
        ? ""
        : "Nothing found.";
  if (remark) list.append(element("li", { class: "soft", role: "presentation" }, remark));
}

function clearSearch() {
  byId("search").value = "";
  change({ matches: null });
}

function chooseResult(text) {
  select({ text });
  clearSearch();
  revealSelection();
  focusPanel();
}

byId("search").oninput = ({ target }) => {
  activeResult = 0;
  change({ matches: target.value.trim() ? findTexts(target.value) : null });
};

byId("search").onkeydown = (event) => {
  const count = Math.min(state.matches?.length ?? 0, MOST_RESULTS);
  const step = { ArrowDown: 1, ArrowUp: count - 1, Enter: 0 }[event.key];
  if (!count || step === undefined || event.isComposing) return;
  event.preventDefault();
  activeResult = (activeResult + step) % count;
  if (event.key === "Enter") chooseResult(state.matches[activeResult]);
  else showResults();
};

// The list closes when the field loses the focus, which must not happen before a click.
byId("results").onmousedown = (event) => event.preventDefault();
byId("search").onfocus = byId("search").onblur = showResults;
follow(["matches"], showResults);
follow(["text", "link", "group"], clearSearch);
