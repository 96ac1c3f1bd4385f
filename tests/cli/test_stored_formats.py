"""What an earlier release stored still opens whole."""

import tomllib
from pathlib import Path

import pandas as pd
import pytest

import stylonet as sn

STORED = Path(__file__).parents[1] / "data" / "format1"


def recipe_in(folder):
    return tomllib.loads((folder / "recipe.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("command", sorted(path.parent.name for path in STORED.glob("*/*.toml")))
def test_a_stored_recipe_runs_with_all_its_settings(command, tmp_path):
    report = sn.rerun(STORED / command, output=tmp_path / "again")
    before, now = recipe_in(STORED / command), recipe_in(report.folder)
    assert set(before["outputs"]) <= set(report.files)
    for name, value in before["settings"].items():
        assert name == "vocabulary" or now["settings"][name] == value  # that path is relative


@pytest.mark.parametrize(
    "source", ["texts", "features/frequencies.csv", "features/table_with_frequencies.txt"]
)
def test_stored_frequencies_give_the_stored_edges(source):
    edges, columns = pd.read_csv(STORED / "network/edges.csv"), ["Source", "Target", "Weight"]
    found = sn.consensus_network(STORED / source).edges
    assert found[columns].values.tolist() == edges[columns].values.tolist()


def test_a_stored_scale_places_its_own_texts_as_before():
    before = pd.read_csv(STORED / "scale/positions.csv")
    placed = sn.scale(STORED / "texts", saved=STORED / "scale/scale.json").positions
    assert placed["position"].tolist() == pytest.approx(before["position"].tolist(), abs=1e-3)
