"""stylo_config.txt becomes recipes that give stylo's results."""

import tomllib

import pytest

import stylonet as sn

CONFIG = """corpus.format = "plain"
corpus.lang = "Other"
mfw.min = 100
mfw.max = 1000
mfw.incr = 100
analysis.type = "BCT"
distance.measure = "delta"
network.type <- 'directed'  # typed in
write.png.file = FALSE
"""


@pytest.mark.parametrize(
    ("case", "lines"),
    [
        ("delta", ""),
        ("cosine-delta", 'distance.measure = "dist.wurzburg"'),
        ("culling-0-60-by-20", "mfw.max = 500\nculling.max = 60"),
        ("start-at-51", "start.at = 51"),
        ("char-3grams", 'analyzed.features = "c"\nngram.size = 3'),
        ("samples-1500", 'sampling = "normal.sampling"\nsample.size = 1.5e+03'),
    ],
)
def test_edges_are_stylos(case, lines, put, corpus_folder, shared, cli, read_csv):
    folder = put({"stylo_config.txt": CONFIG + lines}, "study")
    (folder / "corpus").symlink_to(corpus_folder("sotu40"))
    assert "stylonet rerun recipes/network.toml" in cli("convert", folder, "-o", "recipes").out
    recipe = folder.parent / "recipes" / "network.toml"
    recipe.write_text(recipe.read_text().replace("[settings]", "[settings]\nfigures = false"))
    edges = read_csv(sn.rerun(recipe, output="out").folder / "edges.csv")
    reference = read_csv(shared / "reference" / "stylo" / "sotu40_edges.csv")
    assert {(row["Source"], row["Target"], float(row["Weight"])) for row in edges} == {
        (row["source"], row["target"], float(row["weight"]))
        for row in reference
        if row["case"] == case
    }


def test_other_settings(put, tmp_path):
    lines = (
        'analysis.type = "PCV"\ncorpus.lang = "Latin.corr"\ndelete.pronouns = TRUE\n'
        'splitting.rule = ""\n'
        "use.existing.wordlist = T\nuse.custom.list.of.files = TRUE"
    )
    folder = put({"stylo_config.txt": CONFIG + lines, "files_to_analyze.txt": "a.txt\n#b\nc.xml"})
    report = sn.run("convert", folder / "stylo_config.txt", output=tmp_path / "out")
    expected = {
        "tokenizer": "Latin.corr",
        "delete_pronouns": "la",
        "mfw": [1000],
        "pca_matrix": "covariance",
        "word_list": "../texts/wordlist.txt",
        "where": ["name=a|c"],
    }
    settings = tomllib.loads((report.folder / "map.toml").read_text())["settings"]
    assert {key: settings[key] for key in expected} == expected
    assert "splitting.rule" in report.notes[0]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('mfw.min = file.create("ran")', "line 10"),
        ("mfw.min = many", "mfw.min must be a number"),
        ('distance.measure = "mine"', "distance.measure must be one of"),
        ("ngram.size = 0", "--ngram"),
    ],
)
def test_what_cannot_be_converted_is_named(line, says, put, cli):
    result = cli("convert", put({"stylo_config.txt": CONFIG + line}))
    assert result.status == 1 and says in result.err and "stylo_config.txt" in result.err


@pytest.mark.parametrize(
    ("line", "option", "value"),
    [
        ('distance.measure = "CD"', "distance", ["delta"]),
        ('distance.measure = "AL"', "distance", ["argamon"]),
        ('distance.measure = "ED"', "distance", ["eder"]),
        ('distance.measure = "ES"', "distance", ["eder-simple"]),
        ('distance.measure = "MH"', "distance", ["manhattan"]),
        ('distance.measure = "CB"', "distance", ["canberra"]),
        ('distance.measure = "EU"', "distance", ["euclidean"]),
        ('linkage = "ward"', "linkage", "ward.D"),
        ('encoding = "latin1"', "encoding", "cp1252"),
        ('encoding = "Windows-1250"', "encoding", "cp1250"),
        ('encoding = "UTF-8"', "encoding", None),
        ('encoding = "native.enc"', "encoding", None),
    ],
)
def test_old_codes_and_encodings(line, option, value, put, tmp_path):
    report = sn.run("convert", put({"stylo_config.txt": CONFIG + line}), output=tmp_path / "out")
    assert tomllib.loads((report.folder / "tree.toml").read_text())["settings"].get(option) == value
