"""Folders, zips and Python objects; metadata; filtering and pooling."""

import csv
import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import stylonet as sn
from benchmarks.saved_as import zipped
from stylonet import InputError, read_corpus

CLUTTER = {
    ".DS_Store": b"\0\1",
    "__MACOSX/._A_1.txt": b"\0\1",
    "~$draft.docx": b"\0\1",
    ".~lock.A_1.txt#": "x",
    "README.md": "x",
    "LICENSE": "x",
    "cover.jpg": b"\0\1",
    "results/recipe.toml": 'outputs = ["methods.txt"]',
    "results/methods.txt": "x",
    "scores.csv": "a,b\n1,2",
}


def contents(corpus):
    return {name: corpus.read(index).strip() for index, name in enumerate(corpus.names)}


@pytest.mark.parametrize("packed", [False, True])
def test_nested_texts_are_read_and_clutter_is_named(packed, put, saved):
    files = {"old/A_1.TXT": "one", "new/B_2.md": "two", "Readmead_3": "three", **CLUTTER}
    if packed:
        source = saved("all.zip", zipped({f"all/{name}": data for name, data in files.items()}))
    else:
        source = put(files)
    corpus = read_corpus(source)
    assert contents(corpus) == {"A_1": "one", "B_2": "two", "Readmead_3": "three"}
    assert corpus.metadata == {"author": ("A", "B", "Readmead"), "folder": ("old", "new", None)}
    assert len(corpus.files) == (1 if packed else 3)
    for name in CLUTTER:
        assert name.split("/")[0] in " ".join(corpus.notes)


def test_zip_members_are_read_from_threads_and_after_pickling(saved):
    texts = {f"t{number:03}": f"word{number} " * 3000 for number in range(200)}
    corpus = read_corpus(saved("a.zip", zipped({f"{n}.txt": text for n, text in texts.items()})))
    with ThreadPoolExecutor(4) as pool:
        read = list(
            pool.map(lambda text: text.read().text, pickle.loads(pickle.dumps(corpus.texts)))
        )
    assert read == list(texts.values())


def test_a_link_back_up_is_not_followed(put):
    folder = put({"A_1.txt": "one"})
    (folder / "loop").symlink_to(folder)
    assert read_corpus(folder).names == ("A_1",)


def test_stylo_layouts(put):
    folder = put({"corpus/A_1.txt": "one", "wordlist.txt": "a", "primary_set/A_1.txt": "one"})
    assert contents(read_corpus(folder)) == {"A_1": "one"}
    sets = put({"primary_set/A_1.txt": "a", "secondary_set/B_1.txt": "b", "wordlist.txt": "a"}, "b")
    assert read_corpus(sets).column("folder") == ("primary_set", "secondary_set")


def test_bad_sources_get_one_line(cli, put, tmp_path):
    (tmp_path / "empty").mkdir()
    for source, says in (
        ("nowhere", "nowhere"),
        ("empty", "empty holds no texts"),
        (put({"README.txt": "a"}, "notes"), "only README.txt"),
        (put({"a/X.txt": "a", "b/X.txt": "b"}, "twice"), "--folder-names"),
        (put({"X.txt": "a", "X.md": "b"}, "both"), "Two texts are called X"),
    ):
        result = cli("network", source)
        assert (result.status, result.err.count("\n")) == (1, 1)
        assert says in result.err
    assert read_corpus(tmp_path / "twice", folder_names=True).column("author") == ("a", "b")


def test_python_sources(put):
    folder = put({"b.txt": "two", "a.txt": "one"})
    for source in (
        {"b": "two", "a": "one"},
        [("b", "two"), ("a", "one")],
        [{"name": "b", "text": "two"}, {"name": "a", "text": "one"}],
        {"name": ["b", "a"], "text": ["two", "one"]},
        folder.glob("*.txt"),
        [str(path) for path in folder.iterdir()],
    ):
        assert contents(read_corpus(source)) == {"a": "one", "b": "two"}
    assert list(contents(read_corpus(list("zyxwvutsrqp"))).values()) == list("zyxwvutsrqp")
    for bad in ([], {"a": None}, 3, [str(folder / "a.txt"), str(folder / "typo.txt")]):
        with pytest.raises(InputError):
            read_corpus(bad)


def test_a_plain_folder_needs_no_heavy_library(put):
    script = "import sys, stylonet; stylonet.read_corpus(sys.argv[1]).read(0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, put({"a.txt": "one"})])
    assert not {b"pandas", b"lxml", b"scipy", b"pypdf", b"numba"} & set(loaded.split())


def test_metadata_is_matched_by_name_and_typed(put):
    table = (
        "Our texts\n\nFile;Author;Year;Share;Signed;Code;Sent\n"
        "b_2.TXT;Bé;1901;0,5;FALSE;007;13.02.1901\ntexts/Ä_1.txt;;1900;1,25;true;12;01.02.1900\n"
        "gone;Cy;soon;1;no;3;x\n"
    )
    name = unicodedata.normalize("NFD", "Ä_1.txt")
    corpus = read_corpus(put({name: "a", "B_2.txt": "b", "C_3.txt": "c", "Metadata.csv": table}))
    assert corpus.names == ("B_2", "C_3", "Ä_1")
    assert corpus.metadata == {
        "author": ("Bé", "C", "Ä"),
        "Year": (1901, None, 1900),
        "Share": (0.5, None, 1.25),
        "Signed": (False, None, True),
        "Code": ("007", None, "12"),
        "Sent": ("1901-02-13", None, "1900-02-01"),
    }
    assert [note.rpartition(": ")[2] for note in corpus.notes] == ["gone.", "C_3."]
    assert corpus.files[-1].name == "Metadata.csv"


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ("filename,author\n1,Roe\n2,Doe", "holds the texts' names"),
        ("name,author\na,Roe\na,Doe", "two different rows for a"),
        ("name,genre,Genre\na,A,B", "two columns"),
    ],
)
def test_ambiguous_metadata_is_refused(table, says, saved):
    with pytest.raises(InputError, match=says):
        read_corpus({"a": "x", "b": "y"}, metadata=saved("m.csv", table))


def test_name_pattern():
    texts = dict.fromkeys(["Roe_Long_Road_1814", "Doe_Home_1820", "notes"], "a")
    corpus = read_corpus(texts, name_pattern="Author_Title_Year")
    assert corpus.column("title") == ("Home", "Long_Road", None)
    assert corpus.column("year") == (1820, 1814, None)
    assert "notes" in corpus.notes[0]
    assert read_corpus({"1 - Roe": "a"}, name_pattern="{n} - {author}").column("author") == ("Roe",)


ROWS = {
    "name": ["a", "b", "c", "d"],
    "text": ["one", "two", "three", "four"],
    "party": ["Whig", "Tory, Old", "Whig", None],
    "year": [1899, 1900, 1901, None],
    "day": ["1899-05-01", "1900-12-31", "1901-01-01", None],
}


@pytest.mark.parametrize(
    ("where", "names"),
    [
        ("party=whig", "ac"),
        ("party=Tory, Old", "b"),
        ("party = Whig|Tory, Old", "abc"),
        ("party!=Whig", "bd"),
        ("party=", "d"),
        ("year=1899,1901", "ac"),
        ("day<=1900", "ab"),
        (["year>=1900", "Party=Whig"], "c"),
        ("name!=a", "bcd"),
    ],
)
def test_where(where, names):
    assert "".join(read_corpus(ROWS, where=where).names) == names


@pytest.mark.parametrize(
    ("where", "says"),
    [
        ("party=Wig", "Did you mean Whig"),
        ("year>soon", "numbers"),
        ("year>2000", "No text"),
        ("x", "condition"),
        ("yr=1", "no column"),
    ],
)
def test_where_mistakes(where, says):
    with pytest.raises(InputError, match=says):
        read_corpus(ROWS, where=where)


def test_pooling():
    corpus = read_corpus(ROWS, pool_by="party")
    assert contents(corpus) == {"Tory, Old": "two", "Whig": "one\n\nthree"}
    assert (corpus.column("year"), corpus.column("author")) == ((1900, None), ("b", "Whig"))
    assert "no party: d." in corpus.notes[0]
    assert pickle.loads(pickle.dumps(corpus.texts[1])).read().text == "one\n\nthree"
    counts = {"name": ["A_1", "A_2", "B_1"], "the": [1, 2, 4], "of": [0, 1, 1]}
    pooled = read_corpus(counts, pool_by="author")
    assert pooled.table.values.tolist() == [[3, 1], [4, 1]]


AWKWARD = ['Roe, "Ann"', "=1+1", "<b>&amp;", "$x$_1", "+a", "@b", "-c", "back\\slash", "'=d", "007"]


@pytest.fixture
def awkward(corpus_folder, tmp_path):
    texts = sorted(corpus_folder("sotu40").iterdir())[::4]
    with (tmp_path / "texts.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [
            (name.replace("'", "''"), path.read_text("utf-8"), 1900 + n, n / 4, n > 4, "=x")
            for n, (name, path) in enumerate(zip(AWKWARD, texts, strict=True))
        ]
        csv.writer(file).writerows([("name", "text", "year", "share", "late", "=kind"), *rows])
    return tmp_path / "texts.csv"


def test_awkward_names_and_typed_metadata_reach_the_network(awkward, tmp_path, read_csv):
    folder = sn.run("network", awkward, output=tmp_path / "out", color_by="late").folder
    graph = nx.read_gexf(folder / "network.gexf")
    nodes = {data["label"]: data for _, data in graph.nodes(data=True)}
    assert sorted(nodes) == sorted(AWKWARD)
    facts = [nodes["=1+1"][key] for key in ("year", "share", "late", "=kind")]
    assert list(map(repr, facts)) == ["1901", "0.25", "False", "'=x'"]
    ids = {row["Id"] for row in read_csv(folder / "nodes.csv")}
    edges = read_csv(folder / "edges.csv")
    assert {row[end] for row in edges for end in ("Source", "Target")} == ids
    assert len(ids) == len(AWKWARD)


def test_awkward_names_survive_a_tree(awkward, tmp_path):
    import dendropy

    folder = sn.run("tree", awkward, output=tmp_path / "out", figures=False).folder
    tree = dendropy.Tree.get(path=folder / "tree.nwk", schema="newick")
    assert sorted(tree.taxon_namespace.labels()) == sorted(AWKWARD)


@pytest.mark.parametrize("command", ["network", "features", "distances", "inspect", "map"])
def test_no_cell_is_a_formula(command, awkward, tmp_path):
    folder = sn.run(command, awkward, output=tmp_path / "out", figures=False).folder
    for path in folder.glob("*.csv"):
        for row in csv.reader(path.read_text("utf-8").splitlines()):
            for cell in row:
                if cell.startswith(tuple("=+-@")):
                    assert float(cell) < 0
    for name in ("frequencies.csv", "table_with_frequencies.txt") * (command == "features"):
        assert read_corpus(folder / name).names == tuple(sorted(AWKWARD))


def test_a_name_may_start_with_a_tilde(put, monkeypatch):
    monkeypatch.chdir(put({"~no draft.txt": "one", "~no facts.csv": "name,n\n~no draft,1"}))
    assert read_corpus("~no draft.txt", metadata="~no facts.csv").column("n") == (1,)


DATED = {"name": ["a", "b", "c"], "date": ["1850-12-31", "1851-05-06", None]}


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("date>=01/01/1851", "b"),
        ("date<25.01.1851", "a"),
        ("date>1851-5-1", "b"),
        ("date=6 May 1851", "b"),
        ("date=1851", "b"),
        ("date!=1851-05", "ac"),
        ("date=1850-12-31|1851-05-06", "ab"),
    ],
)
def test_a_condition_spells_a_date_as_a_table_may(condition, kept):
    corpus = read_corpus(dict.fromkeys("abc", "words"), metadata=DATED, where=condition)
    assert corpus.names == tuple(kept)


def test_a_condition_with_a_doubtful_date_is_refused():
    with pytest.raises(InputError, match="write the date as"):
        read_corpus(dict.fromkeys("abc", "words"), metadata=DATED, where="date>=01/02/1851")


def test_metadata_finds_names_whose_zeros_a_spreadsheet_dropped(put):
    files = {"001.txt": "a", "010.txt": "b", "metadata.csv": "id,author\n10,Roe\n1,Doe"}
    assert read_corpus(put(files)).column("author") == ("Doe", "Roe")


def test_metadata_without_a_header_is_refused(put):
    with pytest.raises(InputError, match=r"starts with the text a\.txt"):
        read_corpus(put({"a.txt": "a", "b.txt": "b", "metadata.csv": "a.txt,Roe\nb.txt,Doe"}))


@pytest.mark.parametrize("spell", [str, lambda path: path])
def test_a_list_may_hold_folders_and_tables(spell, put, saved):
    folder = put({"a.txt": "one", "metadata.csv": "name,n\na,1"})
    paths = [folder, saved("t.csv", "name,text\nb,two"), saved("c.txt", "three")]
    corpus = read_corpus(map(spell, paths))
    assert [corpus.read(row) for row in range(3)] == ["one", "two", "three"]
    assert corpus.column("n") == (1, None, None)


def test_what_a_browser_saves_with_a_page_is_no_text(put):
    files = {"a.html": "<p>one", "a_files/frame.html": "<p>advert", "case_files/b.txt": "two"}
    corpus = read_corpus(put(files))
    assert corpus.names == ("a", "b")
    assert "a_files/" in corpus.notes[0]


def test_outlook_files_are_named_with_their_cure(saved):
    with pytest.raises(InputError, match="Export the mail"):
        read_corpus(saved("a.pst", b"!BDN\0"))


NUMBERED = dict.fromkeys(["01", "02", "03"], "word")


@pytest.mark.parametrize(
    "sheet",
    [
        "No,Letter,author\n1,03,C\n2,01,A\n3,02,B",
        "id,file,author\n1,03.txt,C\n2,01.txt,A\n3,lost.txt,X",
        "No,name,author\n1,3,C\n2,1,A\n3,2,B",
    ],
)
def test_row_numbers_are_not_taken_for_numbered_texts(sheet, saved):
    assert read_corpus(NUMBERED, metadata=saved("m.csv", sheet)).column("author")[::2] == ("A", "C")


def test_two_columns_that_could_both_name_the_texts_are_refused(saved):
    sheet = saved("m.csv", "No,Letter,author\n1,3,C\n2,1,A\n3,2,B")
    with pytest.raises(InputError, match="both No and Letter"):
        read_corpus(NUMBERED, metadata=sheet)
    assert read_corpus(NUMBERED, metadata=sheet, name_column="Letter").column("author")[0] == "A"


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("date=1851", "abc"),
        ("date!=1851", "de"),
        ("date=1851-03|1900", "be"),
        ("date<31/12/1851", "ab"),
        ("date<=1852", "abcd"),
        ("author=anon", "abc"),
    ],
)
def test_conditions_on_dates_of_any_precision_and_on_joined_labels(where, kept):
    dates = ["1851", "1851-03", "1851-12-31", "1852", "1900-01"]
    facts = zip("abcde", dates, ["Anon.", "Anon.", "Anon", "Poe", "Poe"], strict=True)
    rows = [{"name": name, "date": date, "author": who, "text": "x"} for name, date, who in facts]
    assert "".join(read_corpus(rows, where=where).names) == kept


def test_codes_that_differ_in_case_stay_apart():
    codes = ("aBcD", "AbCd", "site/abc", "site/ABC")
    rows = [{"name": f"t{at}", "code": code, "text": "x"} for at, code in enumerate(codes)]
    assert read_corpus(rows).column("code") == codes


@pytest.mark.parametrize(
    "written",
    [
        ["14/03/1851", "18507", "1902-11-05"],
        ["14 March 1851", "Sept. 1, 1950", "5th November 1902"],
        ["March 14th, 1851", "18507.0", "5.11.1902"],
        ["3/14/1851", "1st of September 1950", "11-05-1902"],
    ],
)
def test_dates_may_be_spelled_in_several_ways_in_one_column(written):
    sheet = {"name": list("abc"), "Date": written}
    corpus = read_corpus(dict.fromkeys("abc", "words"), metadata=sheet)
    assert corpus.column("date") == ("1851-03-14", "1950-09-01", "1902-11-05")


@pytest.mark.parametrize("serial", ["18507", "18,507", "18507,0", "18 507"])
def test_a_spreadsheets_day_is_read_like_any_number(serial):
    corpus = read_corpus({"a": "words"}, metadata={"name": ["a"], "date": [serial]})
    assert corpus.column("date") == ("1950-09-01",)
