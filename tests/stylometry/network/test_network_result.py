"""A network, its audit and a link's evidence, as results in Python."""

import json
import re
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

import stylonet as sn

ANALYSES = {
    "network": ("consensus_network", {"bootstrap": 5}),
    "audit": ("audit", {"permutations": 99}),
}


@pytest.fixture(scope="module", params=ANALYSES)
def command(request):
    return request.param


@pytest.fixture(scope="module")
def result(command, addresses):
    function, options = ANALYSES[command]
    return getattr(sn, function)(sn.read_corpus(addresses, where="author!=Grant"), **options)


def test_save_writes_what_the_command_writes(command, result, addresses, tmp_path):
    options = ANALYSES[command][1]
    report = sn.run(command, addresses, output=tmp_path / "run", where="author!=Grant", **options)
    saved = result.save(tmp_path / "saved")
    assert {*saved, "recipe.toml"} == set(report.files)
    for name in saved:
        assert (tmp_path / "saved" / name).read_bytes() == (report.folder / name).read_bytes(), name
    assert (result.findings, result.notes) == (report.findings, report.notes)
    assert {f"{name}.csv" for name in result.tables} == {n for n in saved if n.endswith(".csv")}


def test_the_figure_takes_the_place_that_it_is_given(result):
    figure = Figure((18, 5), layout="constrained")
    mine, given = figure.subplots(1, 2)
    assert result.plot(ax=given).figure is figure
    figure.draw_without_rendering()
    drawn = [ax for ax in figure.axes if ax.has_data()]
    assert drawn and all(ax.bbox.x0 > mine.bbox.x1 for ax in drawn)


def test_a_notebook_shows_the_findings_a_table_and_the_figure(result):
    shown = result._repr_html_()
    assert result.findings[0] in shown and "<th>Source</th>" in shown and "<img" in shown


def test_names_that_are_left_out_are_counted_under_their_own_panel(addresses):
    figure = Figure((6, 1.5))
    given, _ = figure.subplots(1, 2)
    sn.plot_network(sn.consensus_network(addresses), ax=given, labels="texts")
    assert not figure.texts
    assert any(text.get_text().startswith("Left out for lack of room") for text in given.texts)


def test_without_figures_neither_pandas_nor_our_drawing_loads(command, addresses, tmp_path):
    script = (  # igraph loads matplotlib itself
        "import sys, stylonet; stylonet.run(*sys.argv[1:3], output=sys.argv[3], figures=False); "
        "print(sorted({'pandas', 'stylonet.output.plot'} & sys.modules.keys()))"
    )
    arguments = [sys.executable, "-c", script, command, addresses, tmp_path / "out"]
    assert subprocess.check_output(arguments, text=True).strip() == "[]"


def test_a_links_evidence_saves_its_tables(addresses, read_csv, tmp_path):
    network = sn.consensus_network(addresses)
    evidence = sn.link_evidence(network, *network.names[:2], quotes=True)
    assert evidence.save(tmp_path / "out") == (
        "methods.txt",
        "quotations.csv",
        "ranks.csv",
        "words.csv",
    )
    assert [row["word"] for row in read_csv(tmp_path / "out/words.csv")] == [*evidence.words.word]
    assert str(evidence).splitlines() == evidence.summary()
    assert "<th>pull</th>" in evidence._repr_html_()


def test_the_page_says_how_texts_were_chosen_but_names_no_skipped_file(addresses, tmp_path):
    for file in sorted(addresses.iterdir())[:16]:
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "private-diary.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    network = sn.consensus_network(sn.read_corpus(tmp_path, where="author!=Grant"))
    assert "private-diary" in " ".join(network.notes)
    html = sn.explore(network).html
    data = json.loads(re.search('application/json">\n(.*)', html)[1])
    assert "author!=Grant" in data["method"] and "private-diary" not in html


def test_quotations_from_a_table_are_refused_before_the_work(addresses):
    table = sn.frequency_table(addresses).to_frame()
    with pytest.raises(sn.InputError, match="`quotes=True`"):
        sn.consensus_network(table, quotes=True)
