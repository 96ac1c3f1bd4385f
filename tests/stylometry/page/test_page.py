"""The network's page, driven in Chromium as a reader would."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import pdist

import stylonet as sn
from stylonet.numerics.trees import Tree, splits_of
from stylonet.output.palette import color_values
from stylonet.stylometry.page import links, views
from stylonet.stylometry.page.network import explore, write_page

MFW = [20, 40, 60]


@pytest.fixture(scope="module")
def network(folder):
    return sn.consensus_network(folder, mfw=MFW, bootstrap=20)


@pytest.fixture
def show(open_page, tmp_path):
    def open_network(network, **screen):
        write_page(network, tmp_path / "index.html")
        return painted(open_page(tmp_path / "index.html", **screen))

    return open_network


def painted(page):
    page.wait_for_selector("#stage[aria-busy=false]")
    return page


def find(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")


def open_link(page, a, b):
    find(page, a)
    page.locator("#neighbors button", has_text=b).first.click()


def place_of(page, *texts):
    """The middle of some texts, on the screen."""
    box = painted(page).locator("#stage").bounding_box()
    x, y = np.mean([page.evaluate("(t) => [scene.x[t], scene.y[t]]", t) for t in texts], axis=0)
    return box["x"] + x, box["y"] + y


def heading(page):
    return page.locator("#panel h2 [dir]").all_inner_texts()


def cells(page, selector):
    return page.eval_on_selector_all(
        selector, "(rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent))"
    )


def test_search_ignores_case_and_accents_and_lists_the_neighbours(show, network):
    page = show(network)
    page.fill("#search", "BRONTE")
    assert page.locator("#results .name").all_inner_texts() == [f"Brontë_{n}" for n in range(4)]
    page.fill("#search", "no such book")
    assert page.inner_text("#results") == "Nothing found."
    page.fill("#search", "1835")
    page.click("#result-0")
    assert heading(page) == ["Brontë_1"]
    linked = network.to_networkx()["Brontë_1"]
    rows = cells(page, "#neighbors button")
    assert {row[1]: row[3:] for row in rows} == {
        name: [f"{edge['weight']:g}", f"{edge['support']:.0%}"] for name, edge in linked.items()
    }
    assert [int(row[3]) for row in rows] == sorted((int(row[3]) for row in rows), reverse=True)


@pytest.mark.parametrize(
    "options",
    [
        {"bootstrap": 20},
        {"distance": "whitened,canberra,eder", "link_across": "gender"},
        {"distance": "cosine-delta", "directed": True, "weights": "quadratic"},
    ],
)
def test_the_page_shows_the_numbers_of_link_evidence(show, folder, options):
    network = sn.consensus_network(folder, mfw=MFW, **options)
    page = show(network)
    for edge in list(network.edges.itertuples())[::8]:
        evidence = sn.link_evidence(network, edge.Source, edge.Target)
        open_link(page, edge.Source, "→ " * network.graph.directed + edge.Target)
        assert heading(page) == [evidence.a, evidence.b]
        total = len(evidence.by_snapshot)
        linking = (
            "every snapshot" if evidence.n_linking == total else f"{evidence.n_linking} of the"
        )
        assert f" in {linking}" in page.inner_text(".verdict").split(".")[0]
        figures = [f"{evidence.weight:g}"]
        figures += [] if evidence.support is None else [f"{evidence.support:.0%}"]
        assert page.locator(".figures b").all_inner_texts() == figures
        rows = [row[1:] for row in cells(page, ".ranks tr")]
        for at, column in enumerate(["mfw", "b_for_a", "a_for_b"]):
            assert [int(cell) for row in rows[at::3] for cell in row] == list(
                evidence.ranks[column]
            )
        words = cells(page, ".words tbody tr")
        assert [row[0] for row in words] == list(evidence.words.word)
        for row, word in zip(words, evidence.together + evidence.apart, strict=True):
            for cell, rate in zip(row[2:5], word[1:4], strict=True):
                assert float(cell) == pytest.approx(rate, abs=0.0501 if "." in cell else 0.501)
            assert float(row[5][:-1].replace("−", "-")) == pytest.approx(100 * word.pull, abs=0.051)


def test_the_pointer_selects_pans_and_zooms(show, network):
    page = show(network)
    page.mouse.move(*place_of(page, 9))
    assert page.inner_text("#tooltip") == "Cole_1\nauthor: Cole"
    page.mouse.click(*place_of(page, 9))
    assert heading(page) == ["Cole_1"]
    before = place_of(page, 9)
    page.mouse.wheel(0, -200)
    page.wait_for_function("() => scene.zoom > 1.5")
    assert place_of(page, 9) == pytest.approx(before, abs=1.5)
    page.mouse.click(*place_of(page, 9, 10))
    assert heading(page) == ["Cole_1", "Cole_2"]
    page.mouse.down()
    page.mouse.move(*np.add(place_of(page, 9, 10), (60, -30)))
    page.mouse.up()
    assert place_of(page, 9) == pytest.approx(np.add(before, (60, -30)), abs=2)
    assert heading(page) == ["Cole_1", "Cole_2"]
    page.click("text=‹ Back")
    assert heading(page) == ["Cole_1"]


def test_filters_and_snapshots_choose_the_links_that_are_painted(show, network):
    page, graph = show(network), network.graph

    def painted_links():
        return sorted(painted(page).evaluate("scene.links"))

    least = np.unique(graph.weights)[4]
    page.fill("#weight", "4")
    assert painted_links() == list(np.flatnonzero(graph.weights >= least))
    assert f"{(graph.weights >= least).sum()} of {len(graph.weights)} links" in page.inner_text(
        "#caption"
    )
    page.fill("#weight", "0")
    page.fill("#support", "95")
    assert painted_links() == list(np.flatnonzero(network.edges.support >= 0.95))
    page.fill("#support", "0")
    find(page, "Ames_0")
    page.click("#fit")
    for snapshot, chosen in enumerate(network.links.neighbors.indices.tolist()):
        page.fill("#snapshot", str(snapshot))
        pairs = {frozenset((text, other)) for text, row in enumerate(chosen) for other in row}
        found = [frozenset((graph.sources[at], graph.targets[at])) for at in painted_links()]
        assert set(found) == pairs
        assert page.inner_text("#snapshot-value") == f"{MFW[snapshot]} words"
        nearest = [f"{rank}. {network.names[text]}" for rank, text in enumerate(chosen[0], 1)]
        assert page.locator("#nearest .name").all_inner_texts() == nearest


def test_texts_have_the_colours_of_the_figures(show, network):
    page = show(network)
    pixel = """(text) => [...byId("picture").getContext("2d")
        .getImageData(scene.x[text], scene.y[text], 1, 1).data.slice(0, 3)]"""
    assert set(page.locator("#color option").all_inner_texts()) == set(network.node_columns)
    for column in ("year", "community", "gender"):
        page.select_option("#color", column)
        colors = color_values(network.node_columns[column], column).colors
        for text in (0, 7, 15):
            assert f"#{bytes(painted(page).evaluate(pixel, text)).hex()}" == colors[text]
    assert cells(page, "#legend button") == [["", "F", "8"], ["", "M", "8"]]
    page.click("#legend button >> text=M")
    assert page.evaluate("[...shown.bright]") == [0, 1] * 8


def test_the_tree_and_the_map_are_those_of_the_commands_and_keep_the_selection(show, network):
    page = show(network)
    open_link(page, "Dunn_0", "Dunn_1")
    page.click("[data-view=tree]")
    parents = np.array(painted(page).evaluate("[...scene.layout.tree.parents]"))
    expected = sn.consensus_tree(network.table, mfw=MFW).tree
    assert set(splits_of(Tree(16, parents))) == set(splits_of(expected))
    assert heading(page) == ["Dunn_0", "Dunn_1"]
    page.mouse.click(*place_of(page, 5))
    page.click("[data-view=map]")
    page.fill("#snapshot", "1")
    page.click("#fit")
    assert heading(page) == ["Brontë_1"]
    assert "Classical MDS of Burrows's Delta at 40 words" in painted(page).inner_text("#caption")
    gaps = pdist(np.array(page.evaluate("[[...scene.x], [...scene.y]]")).T)
    true_gaps = pdist(sn.text_map(network.table, mfw=40).points)
    np.testing.assert_allclose(gaps / gaps.max(), true_gaps / true_gaps.max(), atol=1e-4)


def test_the_keyboard_alone_reaches_the_evidence(show, network):
    page = show(network)
    keys = page.keyboard
    keys.type("/cole")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    assert heading(page) == ["Cole_2"]
    keys.press("Tab")
    keys.press("Enter")
    assert "Cole_2" in heading(page)
    assert page.inner_text("#together tbody th >> nth=0") == "indeed"
    keys.type("2]]")
    assert "Ward tree of Burrows's Delta at 40 words" in painted(page).inner_text("#caption")
    keys.press("Backspace")
    assert heading(page) == ["Cole_2"]
    keys.press("Escape")
    keys.type("10")
    assert heading(page) == []
    page.focus("#stage")
    x, y = place_of(page, 0)
    keys.press("ArrowLeft")
    assert place_of(page, 0) == pytest.approx((x + 50, y), abs=0.1)
    keys.press("Enter")
    assert len(heading(page)) == 1


def test_a_phone_taps_and_pinches(show, network):
    page = show(network, phone=True)
    page.touchscreen.tap(*place_of(page, 14))
    assert heading(page) == ["Dunn_2"]
    page.tap("#neighbors button")
    assert "perhaps" in page.locator("#together tbody th").all_inner_texts()
    assert page.locator(".verdict").bounding_box()["y"] < 700
    assert page.evaluate("[document.body.scrollWidth, byId('side').scrollWidth]") == [390, 390]
    screen, zoom = page.context.new_cdp_session(page), painted(page).evaluate("scene.zoom")
    for kind, reach in (("touchStart", 40), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * reach, "y": 200, "id": side + 1} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert painted(page).evaluate("scene.zoom") == pytest.approx(2 * zoom)
    assert len(heading(page)) == 2


def test_markup_in_names_columns_and_quotations_stays_text(show, texts):
    name, column = "<script>alert(1)</script>", "<img src=x onerror=alert(2)>"
    marked = [text.replace("whilst", "whilst <1> &") for text in texts.values()]
    rows = {"name": [name, *list(texts)[1:]], "text": marked, column: ["</script><!--"] * 16}
    page = show(sn.consensus_network(pd.DataFrame(rows), mfw=MFW, quotes=True))
    page.select_option("#color", label=column)
    assert page.inner_text("#legend .name") == "</script><!--"
    open_link(page, "<script>", "Ames_1")
    assert heading(page) == [name, "Ames_1"]
    assert page.inner_text("blockquote mark >> nth=0") == "whilst"
    assert "whilst <1> &" in page.inner_text("blockquote >> nth=0")
    assert page.locator("script, img").count() == 1


def test_quotations_are_those_of_link_evidence(show, folder):
    network = sn.consensus_network(folder, mfw=MFW, quotes=True)
    page = show(network)
    open_link(page, "Cole_0", "Cole_1")
    shown = [row[1].strip("…") for row in cells(page, "blockquote")]
    quoted = sn.link_evidence(network, "Cole_0", "Cole_1", quotes=True).quotations
    assert shown[:2] == list(quoted.quotation[:2])
    assert set(shown) <= set(quoted.quotation)


def test_what_is_left_out_is_said(show, network, monkeypatch):
    monkeypatch.setattr(views, "MOST_CELLS", 0)
    page = show(network)
    assert "both views show a single snapshot" in page.inner_text("#omitted")
    page.click("[data-view=tree]")
    assert "at 40 words" in painted(page).inner_text("#caption")
    assert page.is_disabled("#snapshot")

    monkeypatch.setattr(views, "MOST_TEXTS", 10)
    monkeypatch.setattr(links, "EXPLAINED_LINKS", 0)
    page = show(network)
    assert "The words behind the lighter links" in page.inner_text("#omitted")
    page.click("[data-view=map]")
    assert "The map is left out. Above 10 texts" in painted(page).inner_text("#absent")
    for name in network.names[::5]:
        open_link(page, name, "")
        assert page.locator("#together").count() == 1
    lightest = network.edges.loc[network.edges.Weight.idxmin()]
    open_link(page, lightest.Source, lightest.Target)
    assert f'link_evidence(network, "{lightest.Source}"' in page.inner_text("#panel code")
    ranks = sn.link_evidence(network, lightest.Source, lightest.Target).ranks.b_for_a
    assert cells(page, ".ranks tr")[1][1:] == [str(rank) if rank <= 3 else ">3" for rank in ranks]

    for limit in ("LINKS_FOR_A_TEXT", "NEIGHBORS_FOR_A_TEXT"):
        monkeypatch.setattr(links, limit, 1)
    for limit in ("LEAST_LINKS", "LEAST_NEIGHBORS"):
        monkeypatch.setattr(links, limit, 0)
    page = show(network)
    assert f"The {len(network.edges) - 16} lightest links" in page.inner_text("#omitted")
    assert "The 3 single snapshots" in page.inner_text("#omitted")
    heaviest = network.edges.loc[network.edges.Weight.idxmax()]
    open_link(page, heaviest.Source, heaviest.Target)
    assert page.inner_text(".figures b >> nth=0") == f"{heaviest.Weight:g}"


def test_it_works_in_a_notebook(open_page, network, tmp_path):
    output = explore(network)._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{output * 2}', encoding="utf-8")
    first, second = open_page(tmp_path / "notebook.html").frames[1:]
    open_link(painted(second), "Ames_0", "Ames_1")
    assert (heading(first), heading(second)) == ([], ["Ames_0", "Ames_1"])


def test_two_identical_texts_make_a_page(show):
    page = show(sn.consensus_network({"a": "one two two", "b": "one two two"}, neighbors=1))
    open_link(page, "a", "b")
    assert page.inner_text(".verdict") == "Each is the other’s nearest neighbour."
    for view in ("tree", "map", "network"):
        page.click(f"[data-view={view}]")
        assert np.isfinite(place_of(page, 0, 1)).all()
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_hubs_links_do_not_black_out_the_picture(show):
    words = [a + b for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    counts = np.random.default_rng(0).poisson(0.25, (2100, 400))
    counts[0] = 0
    texts = {f"t{at}": " ".join(np.repeat(words, row)) for at, row in enumerate(counts)}
    texts["t0"] = "aa" + " lorem" * 99
    page = show(sn.consensus_network(texts, word_list=words, mfw=400))
    assert "Hubs distort" in page.inner_text("#panel")
    find(page, "t0")
    picture = Image.open(io.BytesIO(painted(page).locator("#stage").screenshot())).convert("L")
    assert np.mean(np.asarray(picture) < 80) < 0.05
