import re

import pytest

import stylonet as sn
from stylonet._core.recipe import Recipe
from stylonet.numerics.settings import DISTANCES
from stylonet.output.references import REFERENCES
from stylonet.stylometry.settings import LINKAGES


@pytest.fixture
def describe(tmp_path):
    def from_recipe(command, **settings):
        recipe = Recipe(command, {"corpus": tmp_path / "texts"}, settings)
        (tmp_path / "recipe.toml").write_text(recipe.to_toml(tmp_path), "utf-8")
        return sn.methods_paragraph(tmp_path)

    return from_recipe


def authors_cited(paragraph):
    return [line.split(",")[0] for line in paragraph.split("\n\n")[1].splitlines()]


def test_a_network_cites_what_it_used_and_nothing_else(describe):
    assert authors_cited(describe("network")) == ["Burrows", "Eder", "Jacomy", "Traag"]
    other = describe("network", distance="cosine-delta", communities="louvain", bootstrap=50)
    assert authors_cited(other) == ["Blondel", "Eder", "Felsenstein", "Jacomy", "Smith"]
    assert authors_cited(describe("map", method="pca")) == ["Hotelling"]
    assert authors_cited(describe("tree", mfw=100, linkage="nj")) == ["Burrows", "Saitou"]


def test_every_citation_has_its_reference_and_every_reference_is_used(describe):
    paragraphs = [
        describe("network", distance=DISTANCES, communities="louvain", bootstrap=1),
        describe("audit"),
        describe("similarity", by="party"),
        *(describe("tree", linkage=linkage) for linkage in LINKAGES),
        *(describe("map", method=method) for method in ("mds", "nmds", "pca", "tsne")),
    ]
    listed = set()
    for paragraph in paragraphs:
        text, references = paragraph.split("\n\n")
        years = set(re.findall(r"[a-z.] ((?:19|20)\d\d)[;)]", text))
        assert years == set(re.findall(r"\((\d{4})\)\.", references))
        listed |= set(references.splitlines())
    assert listed == set(REFERENCES.values())


@pytest.mark.parametrize(
    ("settings", "wording"),
    [
        ({"mfw": "50,300"}, "the 50 and 300 most frequent words"),
        ({"features": "chars", "ngram": 4}, "character 4-grams"),
        ({"culling": "20,40"}, "at least 20% and 40% of the texts"),
        ({"start_at": 51}, "skipping the first 50"),
        ({"sample_size": 1500, "sample_overlap": 500}, "1,500 words that overlap by 500"),
        ({"sample_size": 1500, "random_samples": 4}, "1,500 words at random, 4 times"),
        ({"keep_case": True}, "upper and lower case kept apart"),
        ({"tokenizer": "Latin.corr"}, "Latin.corr"),
        ({"delete_pronouns": "en"}, "personal pronouns"),
        ({"weights": "quadratic"}, "weights 9, 4 and 1"),
        ({"neighbors": 1}, "its nearest neighbour, with weight 1"),
        ({"directed": True}, "a directed consensus"),
        ({"link_across": "author"}, "of another author"),
        ({"where": "year>1900"}, "year>1900"),
        ({"seed": 12}, "seed 12"),
    ],
)
def test_each_choice_is_stated_when_it_is_made(describe, settings, wording):
    assert wording in describe("network", **settings)
    assert wording not in describe("network")


def test_a_result_states_the_snapshots_that_were_really_taken(writers):
    for analyse in (sn.consensus_network, sn.consensus_tree, sn.audit):
        paragraph = sn.methods_paragraph(analyse(writers()))  # it has only 300 words
        assert "36 texts" in paragraph and "the 100, 200 and 300 most frequent" in paragraph
        assert "3 snapshots" in paragraph
    assert "of the variance" in sn.methods_paragraph(sn.text_map(writers(), method="pca"))


def test_a_folder_of_results_is_described_with_its_own_version(folder, tmp_path):
    report = sn.run("audit", folder, output=tmp_path / "out", figures=False, permutations=99)
    assert "99 permutations" in (report.folder / "methods.txt").read_text("utf-8")
    recipe = report.folder / "recipe.toml"
    recipe.write_text(
        recipe.read_text().replace(f'stylonet = "{sn.__version__}"', 'stylonet = "0.0"')
    )
    assert "stylonet 0.0," in sn.methods_paragraph(report.folder)


@pytest.mark.parametrize("analyse", [sn.consensus_network, sn.consensus_tree, sn.text_map])
@pytest.mark.parametrize(
    "counting",
    [
        {"features": "chars", "ngram": 3, "keep_case": True},
        {"sample_size": 2000, "start_at": 11, "stop_list": "en", "culling": 50},
    ],
)
def test_a_table_is_described_as_it_was_counted(writers, analyse, counting):
    corpus = writers(4)
    table = sn.frequency_table(corpus, **counting)
    assert sn.methods_paragraph(analyse(table, mfw=100)) == sn.methods_paragraph(
        analyse(corpus, mfw=100, **counting)
    )


def test_other_things_are_refused(describe):
    with pytest.raises(sn.InputError, match="tells too little of features"):
        describe("features")
    with pytest.raises(sn.InputError, match="Give a result or a recipe"):
        sn.methods_paragraph(3)
