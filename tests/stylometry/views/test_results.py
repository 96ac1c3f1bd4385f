"""Tables, distances, trees and maps, as Python's users hold them."""

import subprocess
import sys

import pytest
from matplotlib.figure import Figure

import stylonet as sn

TEXTS = {
    f"{author}_{number}": "yes " * (first + number) + "no " * 9 + "maybe " * number
    for author, first in (("A", 2), ("B", 20))
    for number in (1, 2, 3)
}
CASES = [
    ("features", sn.frequency_table, {}, []),
    ("distances", sn.distance_matrix, {}, []),
    ("tree", sn.consensus_tree, {}, ["tree"]),
    ("map", sn.text_map, {"method": "pca"}, ["map", "loadings"]),
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "texts" / f"{name}.txt").write_text(text, "utf-8")
    return tmp_path / "texts"


@pytest.mark.parametrize(("command", "analyse", "options", "figures"), CASES)
def test_a_result_saves_draws_and_shows_itself(folder, command, analyse, options, figures):
    report = sn.run(command, folder, output=folder.parent / "run", **options)
    result, saved = analyse(folder, **options), folder.parent / "saved"
    files = result.save(saved)
    assert {*files, "recipe.toml"} == set(report.files)
    for name in files:
        assert (saved / name).read_bytes() == (report.folder / name).read_bytes()
    assert (result.findings, result.notes) == (report.findings, report.notes)
    for name in figures:
        ax = Figure().add_subplot()
        assert result.plot(name, ax=ax) is ax and ax.has_data()
    page = result._repr_html_()
    assert "<table" in page and "A_1" in page and ("<img" in page) == bool(figures)


def test_a_table_says_what_was_tabulated():
    said = sn.frequency_table(TEXTS, mfw=2, culling=50).methods()
    assert "We tabulated the relative frequencies of the 2 most frequent words." in said
    assert "at least 50% of the texts" in said


def test_without_figures_neither_pandas_nor_matplotlib_loads(folder):
    program = f"""
import sys, stylonet as sn
for command in "features distances tree map".split():
    sn.run(command, {str(folder)!r}, output=command, figures=False)
assert not {{"pandas", "matplotlib"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], cwd=folder.parent, check=True)
