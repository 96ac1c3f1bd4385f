import networkx as nx
import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

import stylonet as sn

QUICK = {"simulations": 0, "bootstrap": 0}


def notes(found):
    return " ".join(found.notes)


def test_the_map_recovers_a_planted_plane(planted):
    found = sn.cooccur(planted.debate({"a": planted.grid}), vocabulary=planted.words)
    assert procrustes(planted.grid, found.map[["x", "y"]])[2] < 0.01
    assert found.stress < 0.1 and found.layout.company_p == 0.005


def test_one_word_moved_in_one_group_is_singled_out(planted, compared):
    vectors, moved = compared.vectors, ("red", planted.words[0])
    for column, pick in (("cosine", "idxmin"), ("shift", "idxmax"), ("change", "idxmax")):
        row = vectors.loc[getattr(vectors[~vectors.central][column], pick)()]
        assert (row.group, row.word) == moved
    assert row.differs_p <= 0.05
    assert row["shift"] / 4 > row.radius
    fits = compared.fit.set_index(["group", "model"])
    assert fits.xs("P0", level="model").fit.idxmin() == "red"
    assert fits.loc["(mean)", "P0"].p <= 0.05
    assert fits.loc["(mean)", "P0"].noise_p <= 0.05


def test_groups_that_do_not_differ_are_within_noise(planted):
    corpus = planted.debate(dict.fromkeys("abc", planted.grid), seed=1)
    found = sn.cooccur(corpus, vocabulary=planted.words, by="author", simulations=59, bootstrap=59)
    assert found.vectors.differs_p.min() > 0.05
    assert found.fit.set_index(["group", "model"]).noise_p["(mean)", "P0"] > 0.05
    fitted = found.comparison.pindis
    gaps = fitted.reference - fitted.maps
    reaches = (gaps * np.linalg.solve(found.comparison.regions, gaps[..., None])[..., 0]).sum(-1)
    assert (reaches <= 1).mean() >= 0.95
    assert found.vectors.radius.max() < 0.5 * pdist(fitted.reference).mean()


def test_fits_of_unstable_maps_are_not_tested_against_noise(planted):
    options = {"by": "author", "simulations": 0, "bootstrap": 19}
    few = sn.cooccur(planted.corpus, vocabulary=planted.words[::3], **options)
    rng = np.random.default_rng(0)
    texts = {name: ". ".join(map(" ".join, rng.choice(planted.words, (99, 3)))) for name in "ab"}
    unstable = sn.cooccur(texts, vocabulary=planted.words, **options)
    assert "With only 6 entries compared" in notes(few)
    assert "a, b: too little text" in notes(unstable)
    assert "noise_p" not in few.fit and "noise_p" not in unstable.fit


def test_rho_equals_scipys(compared):
    fitted = compared.comparison.pindis
    expected = [spearmanr(pdist(each), pdist(fitted.reference)).statistic for each in fitted.maps]
    np.testing.assert_allclose(compared.subjects.rho, expected)


def test_a_hypothesis_keeps_its_axes_and_gets_their_weights(planted):
    corpus = planted.debate({"tall": planted.grid * [0.5, 1], "wide": planted.grid * [1, 0.5]})
    hypothesis = dict(zip(planted.words, planted.grid.tolist(), strict=True))
    options = {"vocabulary": planted.words, "hypothesis": hypothesis, **QUICK}
    found = sn.cooccur(corpus, by="author", fixed_axes=True, **options)
    tall, wide = (found.subjects.weight_x / found.subjects.weight_y).tolist()
    assert tall < 0.75 and wide > 1.33
    assert np.corrcoef(found.reference.x, planted.grid[:, 0])[0, 1] == pytest.approx(1)
    assert sn.cooccur(corpus, **options).subjects.group.tolist() == ["corpus"]


def test_rules_for_an_entry_that_a_group_lacks(planted):
    silent = planted.grid.copy()
    silent[0] = 99
    corpus = planted.debate({"a": planted.grid, "b": planted.grid, "c": silent}, n_texts=3)
    options = {"vocabulary": planted.words, "by": "author", "simulations": 19, "bootstrap": 19}
    excluded, implicit, dropped = (
        sn.cooccur(corpus, missing=rule, **options)
        for rule in ("exclude", "implicit", "drop-group")
    )
    assert all("c lacks baox" in notes(each) for each in (excluded, implicit, dropped))
    assert excluded.comparison.entries == planted.words[1:]
    assert dropped.comparison.groups == ("a", "b")
    (row,) = implicit.vectors.query("implicit").itertuples()
    assert (row.group, row.word, row.x, row.y) == ("c", "baox", 0, 0)
    assert np.isnan([row.cosine, row.radius]).all()
    assert implicit.subjects.fit_present[2] > implicit.comparison.pindis.fits[2, 0]


@pytest.mark.parametrize("dimensions", [1, 3])
def test_single_texts_can_be_compared_in_any_dimension(planted, dimensions):
    corpus = planted.debate({"a": planted.grid}, n_texts=2)
    options = {"simulations": 19, "bootstrap": 19, "dimensions": dimensions, "unit": "span"}
    found = sn.cooccur(corpus, vocabulary=planted.words, by="name", **options)
    assert "passages" in notes(found)
    assert (found.vectors.radius > 0).all()
    assert set(found.fit.model) == {"P0", "P1", "P2"} | ({"P3", "P4"} if dimensions > 1 else set())
    assert sn.plot_group_maps(found).axes and sn.plot_subjects(found).texts


def test_words_that_are_absent_or_alone_are_named_and_left_off(planted):
    corpus = {"a": planted.corpus.read(0) + " Hermits."}
    found = sn.cooccur(corpus, vocabulary=[*planted.words, "unicorn", "hermits"])
    assert tuple(found.map.name) == planted.words
    assert "Never found in the texts, so not on the map: unicorn" in notes(found)
    assert "as another entry, so not on the map: hermits" in notes(found)
    assert np.isfinite(found.joint.select_dtypes("number")).all(axis=None)


def test_four_words_get_two_dimensions_and_a_warning(planted):
    found = sn.cooccur(planted.corpus, vocabulary=planted.words[::5], dimensions=3)
    assert "too few for 3 dimensions" in notes(found)
    assert "With only 4 entries" in notes(found)
    assert np.isfinite(found.map[["x", "y"]]).all(axis=None) and not found.map.z.any()


def test_a_degenerate_solution_is_named_and_opened_up():
    rng = np.random.default_rng(0)
    topics = [[f"{first}{second}ox" for second in "aeiou"] for first in "bd"]
    text = ". ".join(" ".join(rng.choice(topics[at % 2], 3)) for at in range(300))
    found = sn.cooccur({"t": text}, vocabulary=topics[0] + topics[1])
    assert "degenerate" in notes(found)
    distances = pdist(found.map[["x", "y"]])
    assert distances.min() > 0.02 * distances.max()
    assert found.map.x[:5].max() * found.map.x[5:].min() < 0
    assert not set(found.map.cluster[:5]) & set(found.map.cluster[5:])


def test_counts_survive_where_no_map_can_be_made():
    found = sn.cooccur({"t": "War, tax and law. Law, war, tax."}, vocabulary=["war", "tax", "law"])
    assert found.joint.joint.tolist() == [2, 2, 2]
    with pytest.raises(sn.InputError, match="equally similar"):
        sn.plot_word_map(found)
    assert "<img" not in found._repr_html_() and "mapped" not in found.methods()


@pytest.fixture
def files(planted, tmp_path):
    (tmp_path / "texts").mkdir()
    for at, name in enumerate(planted.corpus.names):
        (tmp_path / "texts" / f"{name}.txt").write_text(planted.corpus.read(at))
    lines = ["$<b>_x$: baox", "@eox", *(w for w in planted.words[2:] if not w.endswith("eox"))]
    (tmp_path / "words.txt").write_text("\n".join(lines))
    return "cooccur", "texts", "--vocabulary", "words.txt"


def test_the_command_writes_tables_figures_and_a_graph(cli, files, read_csv, tmp_path):
    options = "--by", "author", "--bootstrap", 19, "--simulations", 19, "--pairs", "biox,buox"
    done = cli(*files, *options, "-o", "out")
    assert done.status == 0, done.err
    assert "PINDIS of 3 maps" in done.out
    joint = read_csv("out/joint.csv")
    assert list(joint[0])[:4] == ["a", "b", "joint", "similarity"]
    (pair,) = (row for row in joint if (row["a"], row["b"]) == ("biox", "buox"))
    sentences = read_csv("out/sentences.csv")
    assert len(sentences) == int(pair["joint"])
    assert all("biox buox" in row["text"] for row in sentences)
    graph = nx.read_gexf("out/network.gexf")
    assert graph["biox"]["buox"]["weight"] == float(pair["similarity"])
    for figure in ("map", "dendrogram", "groups"):
        assert "$&lt;b&gt;_x$" in (tmp_path / "out" / f"{figure}.svg").read_text("utf-8")
    assert "Then" not in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_the_result_saves_draws_and_shows_itself(check_result, files):
    options = {"by": "author", "bootstrap": 19, "simulations": 19, "pairs": "biox,buox"}
    found = sn.cooccur("texts", vocabulary="words.txt", **options)
    command = [*files, *(f"--{name}={value}" for name, value in options.items())]
    check_result(found, command, ["map", "dendrogram", "shepard", "subjects", "fit", "groups"])
    assert found.to_frame().equals(next(iter(found.tables.values())))
    for name in found.tables.keys() - {"sentences", "nodes", "edges"}:
        assert getattr(found, name).equals(found.tables[name])
    assert "19 permutations of texts" in found.methods()
    with pytest.raises(sn.InputError, match=r"^'boux' is not a main entry"):
        found.sentences("biox", "boux")


def test_tables_do_not_depend_on_the_threads(cli, files, monkeypatch, tmp_path):
    options = "--by", "author", "--bootstrap", 19, "--simulations", 45, "--no-figures"
    for threads in "13":
        monkeypatch.setattr(
            "stylonet._core.workers.thread_count", lambda threads=threads: int(threads)
        )
        assert cli(*files, *options, "-o", threads).status == 0
    one, three = ({t.name: t.read_bytes() for t in (tmp_path / n).glob("*.csv")} for n in "13")
    assert one == three and "vectors.csv" in one


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--pairs", "biox,boux"), "Did you mean"),
        (("--by", "party"), "no column 'party'"),
        (("--by", "author", "--where", "author=red"), "makes 1 group"),
        (("--length", 10), "--length needs --unit"),
        (("--fixed-axes",), "needs a --hypothesis"),
        (("--bootstrap", 5), "19 or more"),
    ],
)
def test_mistakes_get_one_line(cli, files, options, message):
    done = cli(*files, *options)
    assert done.status and message in done.err and done.err.count("\n") == 1
