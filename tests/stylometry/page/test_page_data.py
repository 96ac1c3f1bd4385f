"""What the page's file holds, and what it must not."""

import json
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import stylonet as sn
from stylonet.stylometry.page.network import explore

MFW = [20, 40, 60]


def data_of(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html, re.S)[1])


def runs_of_three(text):
    words = re.findall(r"\w+", text)
    return set(map(" ".join, zip(words, words[1:], words[2:], strict=False)))


def test_the_command_writes_no_running_text_and_no_path(cli, folder, texts, tmp_path):
    (tmp_path / "unwanted.txt").write_text("ban\n")
    options = ["--stop-words", tmp_path / "unwanted.txt", "--cache", tmp_path / "counts"]
    assert cli("network", folder, *options, "-o", "out").status == 0
    html = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert not any(run in html for run in runs_of_three(texts["Ames_0"]))
    for private in (folder.name, str(folder.parent), tmp_path.name):
        assert private not in html
    assert "Eder" in data_of(html)["method"]


def test_columns_of_prose_or_paths_are_left_out(texts):
    table = pd.DataFrame({"name": list(texts), "text": list(texts.values())})
    table["original"] = [text[:400] for text in texts.values()]
    table["scan"] = [f"C:\\Users\\me\\{name}.tif" for name in texts]
    table["copy"] = [f"/home/me/{name}.txt" for name in texts]
    table["shelf"] = ["A/12/3", "https://example.org/a/b", None, "/"] * 4
    html = explore(sn.consensus_network(table, mfw=MFW, color_by="scan")).html
    assert not any(private in html for private in ("Users", "/home/me", texts["Ames_0"][:30]))
    data = data_of(html)
    assert "original, scan, copy" in data["omitted"][0]
    assert [each["name"] for each in data["columns"] if each["given"]] == ["author", "shelf"]


@pytest.mark.parametrize("options", [{}, {"sample_size": 1000, "sample_overlap": 500}])
def test_quotations_are_a_small_part_of_each_text(folder, texts, options):
    network = sn.consensus_network(folder, mfw=MFW, quotes=True, **options)
    quoted = Counter()
    for key, parts in data_of(explore(network).html)["quotations"].items():
        name = network.table.column("work")[int(key.split()[0])]
        assert "".join(parts) in texts[name]
        quoted[name] += len("".join(parts).split())
    assert len(quoted) == 16
    assert max(quoted.values()) <= 0.05 * 3000


def test_the_same_network_gives_the_same_page_on_any_threads(folder, monkeypatch):
    pages = set()
    for threads in ("1", "3"):
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        pages.add(explore(sn.consensus_network(folder, mfw=MFW, quotes=True)).html)
    assert len(pages) == 1


def test_spaces_that_were_not_kept_are_made_again(folder, monkeypatch):
    options = {"mfw": MFW, "distance": "delta,cosine"}
    kept = explore(sn.consensus_network(folder, **options)).html
    monkeypatch.setattr("stylonet.stylometry.network.links._KEPT_BYTES", 0)
    assert explore(sn.consensus_network(folder, **options)).html == kept


def test_two_thousand_texts_fit_in_fifteen_megabytes():
    # Noise is the hard case: the snapshots agree on nothing, so links are many.
    counts = np.random.default_rng(0).poisson(20, (2000, 200))
    words = [first + second for first in "abcdefghijklmnopqrst" for second in "abcdefghij"]
    table = pd.DataFrame(counts, [f"text_{n}" for n in range(2000)], words)
    network = sn.consensus_network(table, mfw=range(20, 201, 20), neighbors=5)
    assert len(network.graph.weights) > 30_000
    assert len(explore(network).html.encode()) < 15e6


def test_only_a_network_can_be_explored(folder):
    with pytest.raises(sn.InputError, match="consensus_network; got Corpus"):
        explore(sn.read_corpus(folder))
