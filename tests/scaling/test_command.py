import csv
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import stylonet as sn
from benchmarks.scaling_simulation import as_corpus, simulate_counts, simulate_debates
from stylonet.scaling.plots import plot_debates, plot_scale, plot_words

SPEECHES = {
    "Ada": ("Red", "We need schools and wages, wages and homes for the people."),
    "Bo": ("Red", "The people need homes and schools. We need wages."),
    "$Cy_1$": ("Blue", "We need markets and lower taxes, taxes and trade for the firms."),
    "=Di": ("Blue", "The firms need trade and markets. We need lower taxes. Zebra."),
    "Empty": ("Blue", "1 2 3"),
    "Foreign": ("Blue", "Zupełnie inny język."),
}


def write(name, header, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return name


@pytest.fixture
def speeches(cli):
    rows = [(name, *cells) for name, cells in SPEECHES.items()]
    return write("speeches.csv", ["name", "party", "text"], rows)


def test_texts_to_tables_figures_and_a_scale_for_later(cli, speeches, read_csv):
    run = cli("scale", speeches, "--low", "party=Red", "--keep-case", "-o", "out")
    assert run.status == 0
    rows = read_csv("out/positions.csv")
    assert list(rows[0])[:3] == ["name", "position", "se"]
    assert all((float(row["position"]) < 0) == (row["party"] == "Red") for row in rows)
    assert [row["name"] for row in read_csv("out/left_out.csv")] == ["Empty", "Foreign"]
    assert "Left out 1 text with no words: Empty." in run.out + run.err
    assert "$Cy_1$" in Path("out/positions.svg").read_text(encoding="utf-8")
    once = next(row for row in read_csv("out/words.csv") if row["word"] == "Zebra")
    assert 0 < float(once["weight"]) < float(once["se"])

    write("later.csv", ["name", "text"], [("Eve", "Zebra"), ("Flo", "zebra")])
    assert cli("scale", "later.csv", "--saved", "out/scale.json", "-o", "later").status == 0
    assert [row["name"] for row in read_csv("later/positions.csv")] == ["Eve"]  # case is kept
    assert cli("rerun", "out", "-o", "again").status == 0
    assert Path("again/positions.csv").read_bytes() == Path("out/positions.csv").read_bytes()


def test_wide_and_long_counts_agree(cli):
    cells = simulate_counts(np.random.default_rng(0), np.linspace(-1, 1, 6), 30).toarray()
    words = [f"w{column}" for column in range(30)]
    write("wide.csv", ["name", *words], ([f"t{i}", *row] for i, row in enumerate(cells)))
    long = [(f"t{i}", words[k], int(count)) for (i, k), count in np.ndenumerate(cells) if count]
    write("long.csv", ["document", "word", "count"], reversed(long))
    for name in ("wide", "long"):
        assert cli("scale", f"{name}.csv", "--no-figures", "-o", name).status == 0
    assert Path("wide/positions.csv").read_bytes() == Path("long/positions.csv").read_bytes()


def test_rare_words_can_be_left_out(speeches):
    words = sn.scale(speeches, min_texts=3, min_count=5).words
    assert sorted(words["word"]) == ["and", "need"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--low", "Adda"], "Did you mean Ada?"),
        (["--low", "party=Green"], "--low party=Green"),
        (["--low", "Ada", "--high", "ada"], "are the same"),
        (["--party", "parti"], "Did you mean party?"),
        (["--method", "wordshoal"], "Name its column with --debate"),
        (["--debate", "party", "--speaker", "party"], "fewer than 3 speakers"),
        (["--speaker", "party"], "--speaker is for --method wordshoal"),
        (["--where", "party=Red"], "3 or more texts"),
        (["--bootstrap", "5"], "20 runs or more"),
        (["--min-count", "99"], "lower --min-count"),
        (["--saved", "speeches.csv"], "not a saved scale"),
        (["--saved", "speeches.csv", "--ngram", "2"], "drop --ngram"),
    ],
)
def test_mistakes_get_one_line(cli, speeches, options, message):
    run = cli("scale", speeches, *options, "-o", "out")
    assert run.status != 0
    assert message in run.err
    assert len(run.err.strip().splitlines()) == 1
    assert not Path("out").exists()


def test_figures_show_the_tables():
    counts, debates, speakers, truth = simulate_debates(
        np.random.default_rng(0), speakers=12, debates=4, size=8, words=200
    )
    party = np.where(truth[speakers] > 0, "A", "B")
    corpus = as_corpus(counts, debate=debates, speaker=speakers, party=party)
    result = sn.scale(corpus, debate="debate", high="party=A")
    texts = sorted(plot_scale(result).texts, key=lambda text: text.get_position()[1])
    by_party = result.positions.sort_values(["party", "position"], ascending=[False, True])
    shown = [text.get_text() for text in texts]
    assert shown[0].startswith("B (mean -")
    assert [name for name in shown if "mean" not in name] == list(by_party["name"])
    ax = Figure().add_subplot()
    assert plot_debates(result, ax=ax) is ax
    assert {text.get_text() for text in ax.texts} == {"0", "1", "2", "3"}
    labels = {text.get_text() for text in plot_words(result).texts}
    assert result.words["word"][result.marking_words(1)[0][0]] in labels


def test_a_result_saves_draws_and_describes_itself(check_result, speeches):
    result = sn.scale(speeches, low="Ada")
    check_result(result, ["scale", speeches, "--low", "Ada"], ["positions", "words"])
    assert list(result.tables) == ["positions", "words", "left_out"]
    assert "with Ada at the low end" in result.methods()
    assert "\nSlapin, J. B." in result.methods()
