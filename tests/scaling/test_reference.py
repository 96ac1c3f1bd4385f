"""The command line against R's results."""

import numpy as np
import pytest

from stylonet.scaling.quanteda import collation_key


@pytest.fixture
def reference(shared):
    return shared / "reference" / "scaling"


def assert_same(ours, key, theirs, their_key, columns):
    # Words such as "-" are written with an apostrophe, so that spreadsheets do not run them.
    by_name = {row[key].removeprefix("'") or "'": row for row in ours}
    assert len(ours) == len(theirs)
    for column, their_column in columns.items():
        found = [float(by_name[row[their_key]][column]) for row in theirs]
        expected = [float(row[their_column]) for row in theirs]
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-8, err_msg=column)


@pytest.mark.parametrize("rescaling", ["raw", "lbg", "mv"])
def test_wordscores(cli, reference, read_csv, rescaling):
    inputs = reference / "lbg_counts.csv", "--metadata", reference / "lbg_documents.csv"
    options = "--method", "wordscores", "--rescaling", rescaling, "--no-figures"
    options += ("--estimator", "quanteda") * (rescaling == "lbg")
    assert cli("scale", *inputs, *options, "-o", "out").status == 0
    theirs = read_csv(reference / "lbg_wordscores_predictions.csv")
    theirs = [row for row in theirs if row["rescaling"] == rescaling]
    if rescaling == "lbg":  # R's error is wrong here, but its interval is right
        for row in theirs:
            row["se"] = (float(row["upper"]) - float(row["lower"])) / (2 * 1.959963984540054)
    columns = {"position": "score", "se": "se", "lower": "lower", "upper": "upper"}
    assert_same(read_csv("out/positions.csv"), "name", theirs, "document", columns)
    words = read_csv(reference / "lbg_wordscores_words.csv")
    assert_same(read_csv("out/words.csv"), "word", words, "word", {"weight": "score"})


@pytest.mark.parametrize("dispersion", ["poisson", "quasipoisson"])
def test_wordfish(cli, reference, read_csv, dispersion):
    ends = "--low", "Kenny, Enda (FG)", "--high", "Cowen, Brian (FF)"
    options = "--estimator", "quanteda", "--dispersion", dispersion, "--no-figures"
    assert (
        cli("scale", reference / "budget2010_counts.csv", *ends, *options, "-o", "out").status == 0
    )
    quasi = dispersion == "quasipoisson"
    stem = "budget2010_wordfish" + "_quasipoisson" * quasi
    columns = {"position": "theta", "se": "se", "alpha": "alpha"}
    theirs = read_csv(reference / f"{stem}_documents.csv")
    assert_same(read_csv("out/positions.csv"), "name", theirs, "document", columns)
    columns = {"weight": "beta", "psi": "psi"} | ({"dispersion": "phi"} if quasi else {})
    theirs = read_csv(reference / f"{stem}_words.csv")
    assert_same(read_csv("out/words.csv"), "word", theirs, "word", columns)


def test_without_anchors_the_first_row_of_the_file_is_below_the_second(cli, reference, read_csv):
    options = "--estimator", "quanteda", "--no-figures"
    cli("scale", reference / "budget2010_counts.csv", *options, "-o", "out")
    positions = {row["name"]: float(row["position"]) for row in read_csv("out/positions.csv")}
    assert positions["Lenihan, Brian (FF)"] < positions["Bruton, Richard (FG)"]


def test_wordshoal(cli, reference, read_csv):
    inputs = reference / "irish30_counts.csv.gz", "--metadata", reference / "irish30_speeches.csv"
    options = "--method", "wordshoal", "--estimator", "quanteda", "--no-figures"
    assert cli("scale", *inputs, *options, "-o", "out").status == 0
    for ours, key, theirs, their_key, columns in [
        ("positions", "name", "authors", "author", {"position": "theta", "se": "se"}),
        ("debates", "debate", "debates", "debate", {"alpha": "alpha", "loading": "beta"}),
        ("speeches", "name", "speeches", "document", {k: k for k in ("position", "se", "alpha")}),
    ]:
        expected = read_csv(reference / f"irish30_wordshoal_{theirs}.csv")
        assert_same(read_csv(f"out/{ours}.csv"), key, expected, their_key, columns)


def test_names_sort_as_in_r(reference, read_csv):
    names = [row["author"] for row in read_csv(reference / "irish30_wordshoal_authors.csv")]
    assert sorted(sorted(names), key=collation_key) == names != sorted(names)
