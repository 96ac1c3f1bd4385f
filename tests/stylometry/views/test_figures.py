from itertools import combinations
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from lxml import etree
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

import stylonet as sn
from stylonet.numerics.graph import Graph, LabelledGraph
from stylonet.output.plot.labels import place_labels
from stylonet.output.plot.scatter import draw_map
from stylonet.output.plot.style import new_axes, save_figure, styled

AWKWARD = ["$x^$_1", "_lead", "a<b>&", "Żeromski_Ludzie", "Толстой", "bell\x07", "very " * 30]


def planted(n_texts, n_authors, name="Author{author}_Title{at}"):
    """A frequency table in which each author has habits."""
    rng = np.random.default_rng(n_texts)
    authors = np.arange(n_texts) % n_authors
    counts = rng.poisson(rng.uniform(30, 60, (n_authors, 40))[authors])
    names = [name.format(author=author, at=at) for at, author in enumerate(authors)]
    return sn.read_corpus(_frame(counts, names))


def _frame(counts, names):

    return pd.DataFrame(
        counts, names, [f"w{chr(97 + i // 26)}{chr(97 + i % 26)}" for i in range(40)]
    )


def outline(text):
    """The corners of a text on the page, turned as it is."""
    turn = text.get_rotation()
    text.set_rotation(0)
    corners = text.get_window_extent().padded(-1).corners()[[0, 1, 3, 2, 0]]
    text.set_rotation(turn)
    anchor = text.get_transform().transform(text.get_position())
    return Outline(Affine2D().rotate_deg_around(*anchor, turn).transform(corners))


def legible_texts(ax):
    """The labels in `ax`, once it is sure that no text is clipped and no two meet."""
    ax.figure.draw_without_rendering()
    titles = [child for child in ax.get_children() if isinstance(child, mpl.text.Text)]
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    texts = [text for text in [*titles, *legend, *ax.figure.texts] if text.get_text()]
    outlines = [outline(text) for text in texts]
    boxes = [each.get_extents() for each in outlines]
    for text, each in zip(texts, outlines, strict=True):
        assert all(ax.figure.bbox.contains(*corner) for corner in each.vertices), text
        assert text.get_fontsize() >= 5
    for a, b in combinations(range(len(texts)), 2):
        meet = boxes[a].overlaps(boxes[b]) and outlines[a].intersects_path(outlines[b])
        assert not meet, (texts[a], texts[b])
    return {text.get_text() for text in ax.texts}


VIEWS = [
    (sn.consensus_network, sn.plot_network),
    (sn.consensus_tree, sn.plot_tree),
    (sn.text_map, sn.plot_map),
]
FIGURES = {
    "network": lambda corpus: sn.plot_network(sn.consensus_network(corpus)),
    "directed": lambda corpus: sn.plot_network(sn.consensus_network(corpus, directed=True)),
    "consensus": lambda corpus: sn.plot_tree(sn.consensus_tree(corpus, mfw="20,30,40")),
    "radial": lambda corpus: sn.plot_tree(sn.consensus_tree(corpus), layout="radial"),
    "joined": lambda corpus: sn.plot_tree(
        sn.consensus_tree(corpus, linkage="nj"), layout="rectangular"
    ),
    "map": lambda corpus: sn.plot_map(sn.text_map(corpus)),
}


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize(("n_texts", "n_authors"), [(4, 2), (10, 4), (100, 33)])
def test_every_text_is_named_legibly(figure, n_texts, n_authors):
    corpus = planted(n_texts, n_authors)
    assert legible_texts(FIGURES[figure](corpus)) >= set(corpus.names)


@pytest.mark.parametrize("figure", ["network", "consensus", "map"])
def test_groups_are_named_where_texts_are_too_many(figure):
    corpus = planted(2000, 20)
    labels = legible_texts(FIGURES[figure](corpus))
    assert labels >= set(corpus.column("author")) and labels.isdisjoint(corpus.names)


@pytest.mark.parametrize("figure", ["joined", "map"])
def test_without_groups_some_texts_are_named_and_the_figure_says_so(figure):
    corpus = planted(500, 500, "text{at}")
    ax = FIGURES[figure](corpus)
    named = legible_texts(ax) & set(corpus.names)
    assert len(named) > 30
    assert f"{500 - len(named)} names" in ax.figure.texts[0].get_text()


def test_a_group_that_is_spread_among_the_others_gets_no_name():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    points[:100] = points[:100] / 10 + 5
    groups = ["apart"] * 100 + [f"mixed{at % 29}" for at in range(2900)]
    ax = new_axes()
    draw_map(ax, points, groups, labels="groups", groups=groups)
    assert legible_texts(ax) == {"apart"}


def test_a_figure_follows_the_options_that_its_result_was_made_with():
    corpus = planted(10, 4)
    for make, plot in VIEWS:
        result = make(corpus, labels="none")
        assert not plot(result).texts
        assert legible_texts(plot(result, labels="texts")) >= set(corpus.names)


def test_a_figure_of_something_else_says_what_it_takes():
    for make, plot in [*VIEWS, (sn.text_map, sn.plot_loadings), (sn.audit, sn.plot_audit)]:
        with pytest.raises(sn.InputError, match=f"the result of {make.__name__}; got str"):
            plot("novels/")


def test_the_novels_and_the_demo_are_legible(corpus_folder):
    network = sn.consensus_network(corpus_folder("english100"))
    assert legible_texts(sn.plot_network(network)) == set(network.names)
    assert legible_texts(sn.plot_map(sn.text_map(network.table))) == set(network.names)
    demo = sn.consensus_network(sn.demo_corpus())
    assert legible_texts(sn.plot_network(demo)) == set(demo.node_columns["author"])


@settings(max_examples=15, phases=[Phase.generate])
@given(seed=st.integers(0, 999), n_points=st.integers(1, 150), spread=st.sampled_from([0, 0.05, 1]))
def test_labels_keep_off_each_other_and_the_markers(seed, n_points, spread):
    rng = np.random.default_rng(seed)
    points = np.clip(rng.normal(rng.random(2), spread, (n_points, 2)), 0, 1)
    ax = styled(new_axes)(4, 3)
    names = ["Wij"[at % 3] * rng.integers(1, 15) for at in range(n_points)]
    placed = list(filter(None, styled(place_labels)(ax, points, names)))
    assert placed and legible_texts(ax)
    for text in placed:
        box = text.get_window_extent()
        assert ax.bbox.padded(0.1).count_contains(box.corners()) == 4
        assert not box.count_contains(ax.transData.transform(points))


@pytest.mark.parametrize("figure", ["network", "consensus", "map"])
def test_users_text_stays_text(figure, tmp_path):
    corpus = planted(7, 7)
    frame = _frame(corpus.table.values, AWKWARD)
    corpus = sn.read_corpus(frame, metadata={"name": AWKWARD, "author": ["_a", "$b$"] * 3 + ["_a"]})
    ax = FIGURES[figure](corpus)
    assert len(legible_texts(ax)) >= 7
    assert save_figure(ax, tmp_path / "figure") == ()
    written = {node.text for node in etree.parse(tmp_path / "figure.svg").iter("{*}text")}
    assert written >= {*AWKWARD[:5], "_a", "$b$"}


def pair(names=("a", "b", "c"), directed=False):
    graph = Graph.summed(3, [0, 1], [1, 2], [1, 10], directed=directed)
    points = np.array([[0.0, 0], [100, 50], [200, 0]])
    return LabelledGraph(names, graph, points, {"kind": ["x", "x", None]}, {}, "kind")


def test_heavier_links_are_wider_and_directed_ones_have_heads():
    links = sn.plot_network(pair()).collections[0]
    light, heavy = links.get_linewidths()
    assert heavy > 4 * light and links.get_paths()[1].vertices.tolist() == [[100, 50], [200, 0]]
    tips = [
        path.vertices[0] for path in sn.plot_network(pair(directed=True)).collections[1].get_paths()
    ]
    assert np.linalg.norm(tips - pair().positions[1:], axis=1).max() < 8


def test_saving_gives_the_same_bytes_and_leaves_matplotlib_alone(tmp_path):
    before = dict(mpl.rcParams.copy())
    for stem in ("one", "two.v2"):
        save_figure(sn.plot_network(pair()), tmp_path / stem)
    for kind in ("png", "svg"):
        one, two = (Path(tmp_path / f"{stem}.{kind}").read_bytes() for stem in ("one", "two.v2"))
        assert one == two
    assert dict(mpl.rcParams.copy()) == before


def test_a_letter_that_no_font_has_is_reported(tmp_path):
    [note] = save_figure(sn.plot_network(pair(("a", "b", "\U00016e40"))), tmp_path / "figure")
    assert "\U00016e40" in note and "figure.png" in note


def test_a_figure_goes_into_the_callers_axes_and_shows_in_jupyter():
    ax = Figure((6, 4), layout="constrained").add_subplot()
    assert sn.plot_network(pair(), ax=ax) is ax
    assert legible_texts(ax) == {"a", "b", "c"}
    assert sn.plot_network(pair())._repr_png_().startswith(b"\x89PNG")
