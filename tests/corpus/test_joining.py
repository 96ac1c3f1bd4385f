"""Metadata by shared columns, pools by several, lengths as a condition, and authors from names."""

import random

import openpyxl
import pandas as pd
import pytest

import stylonet as sn

TEXTS = {"NOR_1990": "one", "NOR_1991": "one two", "PER_1990": "one two three"}
ROWS = "Year,Code,Post\n1990,NOR,king\n1991,nor,queen\n1990,PER,envoy\n1991,PER,clerk\n"


def joined(table, **options):
    return sn.read_corpus(TEXTS, name_pattern="Country_Year", metadata=table, **options)


@pytest.mark.parametrize("seed", range(5))
def test_a_join_gives_what_pandas_gives(seed):
    draw = random.Random(seed)
    pairs = [(party, year) for party in ("Red", "Blue", "Green") for year in range(1990, 1996)]
    table = pd.DataFrame(draw.sample(pairs, 12), columns=["party", "year"]).assign(seats=range(12))
    texts = pd.DataFrame(draw.choices(pairs, k=30), columns=["party", "year"]).assign(text="word")
    expected = texts.merge(table, how="left").seats
    found = sn.read_corpus(texts, metadata=table).column("seats")
    assert list(found) == [None if pd.isna(each) else each for each in expected]


@pytest.mark.parametrize("more", ["", "unknown,PER,ghost\n", "1990,NOR,king\n"])
def test_a_column_under_another_heading_is_known_by_its_labels(more, saved):
    corpus = joined(saved("posts.csv", ROWS + more))
    assert corpus.column("post") == ("king", "queen", "envoy")
    assert corpus.column("year") == (1990, 1991, 1990)
    assert "on year, country=Code." in corpus.notes[-1]


def test_a_remark_in_the_margin_is_named_and_ignored(tmp_path, saved):
    book = openpyxl.Workbook()
    rows = [["Year", "Code", "Post"], *([year, "NOR", "king"] for year in range(1900, 1992))]
    for row in [*rows, [1990, "PER", "envoy", "check this"]]:
        book.active.append(row)
    book.save(tmp_path / "posts.xlsx")
    corpus = joined(tmp_path / "posts.xlsx")
    assert corpus.column("post") == ("king", "king", "envoy")
    assert "row 94" in corpus.notes[1]
    with pytest.raises(sn.InputError, match="row 6 has 4 cells"):  # perhaps a comma in a cell
        joined(saved("posts.csv", ROWS + "1992,PER,clerk, junior\n"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Year,Post\n1990,king\n1990,envoy\n", "NOR_1990 fits the rows 2, 3"),
        ("Year,From,To\n1990,NOR,PER\n1990,PER,NOR\n", 'either "year,country=From" or'),
        ("Year,Host\n1990,NOR\n1991,NOR\n", 'either "year" or "year,country=Host"'),
        ("Year,Code\n1890,NOR\n1890,PER\n", "No row of"),
        ("Town,Size\nOslo,3\nLima,9\n", "No column of"),
    ],
)
def test_an_ambiguous_join_is_named(table, message, saved):
    with pytest.raises(sn.InputError, match=message):
        joined(saved("posts.csv", table))


def test_the_columns_can_be_stated(saved):
    table = saved("visits.csv", "Year,From,To\n1990,NOR,PER\n1990,PER,NOR\n")
    assert joined(table, join_on="year,country=to").column("from") == ("PER", None, "NOR")


def test_a_table_of_authors_describes_all_their_texts(saved):
    table = saved("authors.csv", "author,born\nHomer,1\nposidippus,2\n")
    texts = dict.fromkeys(["Homer", "Homer_Iliad", "Posidippus_Poems"], "word")
    assert sn.read_corpus(texts, metadata=table).column("born") == (1, 1, 2)
    table = saved("authors.csv", "author,born\nAnne_Finch,1\n")
    assert sn.read_corpus({"Anne_Finch": "a", "Pope": "b"}, metadata=table).column("born")[0] == 1


def test_pooling_by_several_columns():
    texts = pd.DataFrame({"text": list("abcde"), "who": list("xxxyy"), "day": [1, 1, 2, 1, None]})
    corpus = sn.read_corpus(texts, pool_by="who,day")
    assert corpus.names == ("x_1", "x_2", "y_1")
    assert corpus.read(0).split() == ["a", "b"]
    assert corpus.column("who") == ("x", "x", "y")
    assert "no who or no day: text5" in " ".join(corpus.notes)
    clash = pd.DataFrame({"text": ["a", "b"], "p": ["x_y", "x"], "q": ["z", "y_z"]})
    with pytest.raises(sn.InputError, match="Two pools"):
        sn.read_corpus(clash, pool_by=["p", "q"])


def test_the_length_that_filters_is_the_one_that_inspect_shows(put):
    pieces = ["don't", "well-read", "1914", "<b>bold</b>", "古文", "word", "hy-\nphen"]
    draw = random.Random(0)
    files = {f"A_{n}.html": "<p>So " + " ".join(draw.choices(pieces, k=n)) for n in range(1, 25)}
    folder = put(files)
    lengths = sn.inspect_corpus(folder).to_frame().words
    for limit in set(lengths):
        kept = sn.read_corpus(folder, where=f"words>={limit}")
        assert set(kept.names) == set(lengths.index[lengths >= limit])


def test_the_parts_of_a_work_are_measured(saved):
    speeches = "".join(
        f"<sp><speaker>{who}</speaker><p>{'word ' * n}</p></sp>"
        for who, n in (("Ann", 9), ("Bo", 3))
    )
    play = saved(
        "A_play.xml",
        f"<TEI xmlns='http://www.tei-c.org/ns/1.0'><text><body>{speeches}</body></text></TEI>",
    )
    corpus = sn.read_corpus(play, split_by="speaker", where="words>3")
    assert sn.inspect_corpus(corpus).words == (9,)


def test_the_lengths_of_tables(saved):
    counts = saved("counts.csv", "name,the,of\nA_1,5,3\nA_2,9,4\nB_1,20,1\n")
    assert sn.read_corpus(counts, where=["Words>8", "author=A"]).names == ("A_2",)
    with pytest.raises(sn.InputError, match="from 8 to 21 words"):
        sn.read_corpus(counts, where="words>100")
    with pytest.raises(sn.InputError, match="percentages"):
        sn.read_corpus(saved("p.csv", "name,the,of\nA_1,5.5,3.1\nB_1,4.5,2.1\n"), where="words>8")


def test_a_column_called_words_is_used_and_named():
    corpus = sn.read_corpus(pd.DataFrame({"text": ["a b", "c"], "words": [1, 9]}), where="words>5")
    assert corpus.names == ("text2",)
    assert "did not count" in " ".join(corpus.notes)


@pytest.mark.parametrize(
    "authors",
    [
        {"de_la_mare_-_poems": "de la mare", "de_quincey_-_essays_-_2": "de quincey"},
        {"Le Fanu - Uncle Silas_1": "Le Fanu", "Le Gallienne – Prose - 2": "Le Gallienne"},
        {"Eliot_Romola - Part 1": "Eliot", "Saint-Simon_Letters": "Saint-Simon"},
        {"Eliot_Romola": "Eliot", "Eliot_Silas_-_1": "Eliot"},
    ],
)
def test_names_with_a_dash_give_their_authors(authors):
    corpus = sn.read_corpus(dict.fromkeys(authors, "word"))
    assert dict(zip(corpus.names, corpus.column("author"), strict=True)) == authors


def test_a_copy_of_features_without_its_records_is_its_table(tmp_path):
    table = sn.frequency_table({"A_1": "to be or not to be", "B_1": "let it be so or not"})
    table.save(tmp_path / "out")
    (tmp_path / "out/.stylonet.json").unlink()
    assert sn.read_corpus(tmp_path / "out").names == ("A_1", "B_1")
    (tmp_path / "out/methods.txt").write_text("A discourse on method")
    assert sn.read_corpus(tmp_path / "out").names == ("methods",)


@pytest.mark.parametrize("other", ["ADA", "Ada.", "Ａｄａ"])
def test_names_in_a_long_table_that_differ_in_case(other, saved):
    top = "name,word,count\nAda,the,5\nAda,of,2\nBo,the,3\n"
    corpus = sn.read_corpus(saved("long.csv", top + f"{other},and,1\n"))
    assert corpus.names == ("Ada", "Bo")
    assert corpus.table.values.tolist() == [[5, 2, 1], [3, 0, 0]]
    assert f"{other} as Ada" in corpus.notes[0]
    with pytest.raises(sn.InputError, match="Ada and ADA may be one text or two"):
        sn.read_corpus(saved("long.csv", top + "ADA,the,1\n"))
    assert len(sn.read_corpus(saved("long.csv", top + "aB3,the,1\nAb3,the,2\n"))) == 4
