import re

import pytest
from matplotlib.figure import Figure

import stylonet as sn
from stylonet.authorship.settings import METHODS

QUICK = {"mfw": 200}
RUNS = {
    "attribute": (QUICK, ["attributions", "evidence"]),
    "verify": (QUICK | {"author": "A01"}, ["verification", "evidence"]),
    "rolling": (QUICK, ["rolling"]),
    "evaluate": (QUICK | {"method": "delta", "lengths": 1000}, ["evaluation", "confusion"]),
    "contrast": ({"segment_size": 500}, ["contrast"]),
}


@pytest.mark.parametrize("command", RUNS)
def test_a_result_saves_draws_and_shows_what_its_command_does(
    command, few, write, folder_of, tmp_path
):
    inputs = [folder_of("known", few), folder_of("asked", {"q": write(1, 9)})]
    inputs = inputs[: 1 if command in ("evaluate", "contrast") else 2]
    options, figures = RUNS[command]
    report = sn.run(command, *inputs, output=tmp_path / "run", figures=False, **options)
    result = getattr(sn, command)(*inputs, **options)
    saved = result.save(tmp_path / "saved", figures=False)
    assert {*saved, "recipe.toml"} == set(report.files)
    assert {f"{name}.csv" for name in result.tables} == set(saved) - {"methods.txt"}
    for name in saved:
        assert (tmp_path / "saved" / name).read_bytes() == (report.folder / name).read_bytes()
    assert (result.findings, result.notes) == (report.findings, report.notes)
    for name in figures:
        figure = Figure()
        own, given = figure.subplots(1, 2)
        assert result.plot(name, ax=given).figure is figure
        assert any(ax.has_data() for ax in figure.axes) and not own.has_data()
        assert not figure.get_supxlabel()
    assert re.search("<table.*<img", result._repr_html_(), re.DOTALL)


def test_methods_give_the_numbers_of_this_run(few, write):
    text = sn.attribute(few, {"q": write(1, 9, 1000)}, mfw=150, pairs=40).methods()
    # An author's 12,000 words make passages of about 1,200, and so three of each work.
    assert "36 passages, of 1,333 words on average, from 12 known works by 4 candidates" in text
    assert "150 words and punctuation marks, and 40 adjacent pairs" in text
    assert "works held out (3 folds) and with whole authors held out (4 folds)" in text
    assert "passages of 1,000 words" in text and "few candidates" in text


def test_methods_claim_nothing_that_was_not_done(few, known, write):
    asked = {"q": write(1, 9, 1000)}
    assert "few candidates" not in sn.attribute(known, asked, **QUICK).methods()
    two = sn.attribute({"A": write(0, 0), "B": write(1, 0)}, asked, **QUICK).methods()
    assert "thirds of it" in two and not re.search("authors? held out", two)
    short = sn.attribute(few, {"q": write(1, 9, 50)}, **QUICK).methods()
    assert "No trial" in short and "threshold" not in short
    bare = {"bare": re.sub("[,.]", "", asked["q"])}
    assert "punctuation" not in sn.attribute(few, bare, **QUICK).methods()
    assert "lack punctuation" in sn.attribute(few, asked | bare, **QUICK).methods()
    assert "Viterbi" not in sn.rolling(few, asked, smooth=False, **QUICK).methods()
    assert "Imposters" not in sn.verify(few, asked, author="A01", **QUICK).methods()


def test_methods_name_each_classifier_and_cite_its_source(few, write):
    text = sn.evaluate(few, method=METHODS, lengths=2000, mfw=30).methods()
    assert len(set(re.findall("and used (.*?)\\. [AF]", text))) == len(METHODS)
    assert "\nTibshirani, R." in text and "\nBurrows, J. F. (2002)" in text
    options = {"author": "A01", "method": "imposters", "iterations": 10, "distance": "minmax"}
    text = sn.verify(few, {"q": write(1, 9)}, **options, **QUICK).methods()
    assert "10 rounds" in text and "min-max" in text and "\nKoppel, M." in text


def test_a_contrast_without_words_has_no_figure(tmp_path):
    result = sn.contrast({"A_1": "x y", "B_1": "x y"}, segment_size=2, method="chi-square")
    assert result.save(tmp_path / "out") == ("methods.txt", "words.csv")
    with pytest.raises(sn.InputError, match="nothing to draw"):
        sn.plot_contrast(result)
