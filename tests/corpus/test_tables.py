"""Tables of facts, texts and frequencies, and word lists, as people save them."""

import csv
import gzip
import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stylonet as sn
from stylonet import InputError, read_corpus
from stylonet._core.settings import StopWordSettings
from stylonet.corpus import read_table, read_word_list, stop_words
from stylonet.corpus.tables import frequencies
from stylonet.output.stylo import write_stylo_table
from stylonet.output.tables import write_matrix


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'word,score\n"a, b",1234.5\nna,\n'),
        ("a.csv", 'Scores\r\rWord , Score\r"a, b", "1,234.5"\r,,\rna, NA\r'),
        ("a.CSV", "sep=;\nExported:;today\nword;score;\na, b;1.234,5;\nna;#N/A;\n"),
        ("a.txt", "word\tscore\na, b\t1 234,5\nna\n".encode("utf-16")),
        ("a.tsv.gz", gzip.compress(b"score\tword\n1.2345e3\ta, b\n\tna\n")),
        ("a.jsonl", '{"word": "a, b", "meta": {"score": 1234.5}}\n\n{"word": "na"}'),
        ("a.json", '[{"word": "a, b", "score": 1234.5},\n{"word": "na", "score": null}]'),
    ],
)
def test_one_table_saved_in_many_ways(name, content, saved):
    table = read_table(saved(name, content), ["word"])
    assert (table.strings("word"), table.numbers("score")) == (["a, b", "na"], [1234.5, None])


def test_workbook_with_a_cover_sheet_and_merged_cells(tmp_path):
    from datetime import date

    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["About"])
    sheet = book.create_sheet()
    for row in (["Title"], [], ["name", "author", "sent"], [1, "Roe", date(2020, 1, 2)], [2]):
        sheet.append(row)
    sheet.merge_cells("B4:B5")
    sheet.merge_cells("A1:C1")
    book.save(tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx").rows == [["1", "Roe", "2020-01-02"], ["2", "Roe", ""]]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("word;score\na;1.234\nb;5", "row 2 has 1.234, whose mark"),
        ("word,score\na,1\nb,high", "row 3 has 'high'"),
        ("word,score\na,1\nb,c,2\nd,3", "row 3 has 3 cells"),
        ('word,score\na,1\n"b,2\nc,3', "quotation mark"),
        ("word,score\n", "no rows"),
    ],
)
def test_doubtful_tables_are_refused(content, says, saved):
    with pytest.raises(InputError, match=f"a.csv: .*{says}"):
        read_table(saved("a.csv", content), ["word"]).numbers("score")


def test_dates_that_could_be_either_stay_as_written():
    assert read_table({"a": ["01/02/2024"], "b": ["13/02/2024"]}).rows == [
        ["01/02/2024", "13/02/2024"]
    ]
    table = read_table({"a": ["01/02/2024", "03/02/2024"], "b": ["01/02/2024", "13/02/2024"]})
    assert table.values("a") == ("01/02/2024", "03/02/2024")
    assert table.values("b") == ("2024-02-01", "2024-02-13")


def test_quotes_in_a_plain_tsv_are_text(saved):
    corpus = read_corpus(saved("a.tsv", 'id\ttext\na\t"Go," she said\nb\t"Then\nc\tno more\n'))
    assert [corpus.read(row) for row in range(3)] == ['"Go," she said', '"Then', "no more"]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@given(
    st.lists(st.text('ab ,;|\t\n"é', min_size=1).map("x{}x".format), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_any_texts_survive_a_table(scratch, texts, separator):
    with (scratch / "a.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("name", "text"), *enumerate(texts)])
    corpus = read_corpus(scratch / "a.csv")
    assert [corpus.read(row) for row in range(len(texts))] == texts


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "line", ["\tAn indented line\n", "A line, of verse\n", "A line; of verse\n"]
)
def test_lines_of_long_texts_do_not_choose_the_separator(separator, line, saved):
    rows = "".join(f'{name}{separator}"{line * 300}"\n' for name in "ab")
    assert read_corpus(saved("a.csv", f"name{separator}text\n{rows}")).read(1) == line * 300


def test_a_folder_of_tables_with_metadata_by_name(put):
    files = {
        "a.json": '{"text": "one"}',
        "b.csv": "text\ntwo",
        "metadata.json": '{"b_1": {"n": 2}}',
    }
    corpus = read_corpus(put(files))
    assert (corpus.names, corpus.column("n")) == (("a_1", "b_1"), (None, 2))


def test_our_tables_keep_a_chosen_order_and_have_a_version(corpus_folder, tmp_path):
    words = sn.frequency_table(corpus_folder("sotu40"), mfw=200).words[::-1]
    (tmp_path / "list.txt").write_text("\n".join(words))
    out = sn.run(
        "features",
        corpus_folder("sotu40"),
        output=tmp_path / "out",
        word_list=tmp_path / "list.txt",
    ).folder
    assert read_corpus(out / "frequencies.csv").table.words == words
    recipe = out / "recipe.toml"
    recipe.write_text(recipe.read_text().replace("format = 1", "format = 99"))
    with pytest.raises(InputError, match="Upgrade"):
        read_corpus(out / "frequencies.csv")


def test_rows_without_text_are_named_and_cut_off_texts_refused():
    corpus = read_corpus({"speaker": ["A", "B", "C"], "text": ["one", "", "three"]})
    assert corpus.names == ("text1", "text3")
    assert "no text: text2" in corpus.notes[-1]
    with pytest.raises(InputError, match="Excel has cut off"):
        read_corpus({"name": ["a"], "text": ["a" * 32_767]})
    with pytest.raises(InputError, match="`text_column`"):
        read_corpus([{"name": "a", "n": 1, "m": 2, "k": 3, "said": "some words " * 9}])


COUNTS = {("A_1", "the"): 9, ("A_1", "name"): 2, ("B_1", "the"): 7, ("B_1", "total"): 1}


def cells_of(corpus):
    values = corpus.table.values
    values = values if isinstance(values, np.ndarray) else values.toarray()
    return {
        (corpus.names[row], corpus.table.words[column]): values[row, column]
        for row, column in np.argwhere(values)
    }


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "document,word,count\nB_1,total,1\nB_1,the,7\nA_1,name,2\nA_1,the,4\nA_1,the,5"),
        ("a.csv", "n,term,doc_id\n1,total,B_1\n7,the,B_1\n2,name,A_1\n9,the,A_1\n19,,Total"),
        ("a.csv", "text,name,the,total\nA_1,2,9,\nB_1,0,7,1\nTotal,2,16,1"),
        ("a.csv", "document,name,the,total\nA_1,2,9,NA\nB_1,NA,7,1"),
        ("a.csv", ",name,the,total\nA_1,2,9,0\nB_1,0,7,1"),
        ("a.csv", ",document,name,the,total\n0,A_1,2,9,0\n1,B_1,0,7,1"),
        ("a.csv", '"";"A_1";"B_1"\n"the";9;7\n"name";2;0\n"total";0;1'),
        ("a.csv", "A_1,B_1,word\n9,7,the\n2,0,name\n0,1,total"),
        ("a.txt", '"A_1" "B_1"\n"the" 9 7\n"name" 2 0\n"total" 0 1\n'),
        ("a.txt", "A_1\tB_1\r\nthe\t9\t7\r\nname\t2\t0\r\ntotal\t0\t1\r\n"),
        ("a.txt", "   A_1  B_1\nthe  9  7\nname 2  0\ntotal 0 1\n"),
    ],
)
def test_counts_in_each_shape(name, content, sparse, saved, monkeypatch):
    if sparse:
        monkeypatch.setattr(frequencies, "_DENSE_CELLS", 0)
    corpus = read_corpus(saved(name, content))
    assert cells_of(corpus) == COUNTS
    assert (corpus.table.words, corpus.table.relative) == (("the", "name", "total"), False)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("name,a,b\nA,1,-1\nB,1,1", "negative"),
        ("name,A,B\nA,0,1.5\nB,1.5,0", "distances"),
        ("name,a,b\nA,0,0\nB,1,1", "every frequency of A"),
        ("name,pages,a,b\nA,190,1.5,2.5\nB,191,1.5,0.5", "pages holds no percentages"),
        ("name,a,a\nA,1,2\nB,1,1", "word a twice"),
        ("x,a,b\nc,1,2\nd,1,1", "not clear whether"),
    ],
)
def test_doubtful_frequencies_are_refused(content, says, saved):
    with pytest.raises(InputError, match=says):
        read_corpus(saved("a.csv", content))


LABELS = (
    st.text("ab_,;\"'=+$<&\\é 1", min_size=1).map(str.strip).filter(lambda s: s and '" ' not in s)
)


@given(st.lists(LABELS, min_size=2, max_size=5, unique=True), st.integers(0, 9))
def test_our_tables_read_back(scratch, names, seed):
    words = ["text", "name", "word", "count", "na", "nan", "-x", "of the"]
    values = np.random.default_rng(seed).random((len(names), len(words)))
    write_matrix(scratch / "f.csv", names, words, values)
    write_stylo_table(scratch / "f.txt", names, words, values.T)
    for file in ("f.csv", "f.txt"):
        corpus = read_corpus(scratch / file)
        assert (corpus.names, corpus.table.words) == (tuple(sorted(names)), tuple(words))
        np.testing.assert_allclose(corpus.table.values, values[np.argsort(names)], rtol=1e-11)


def test_where_labels_show_nothing_a_frames_rows_are_texts(saved):
    import pandas as pd

    frame = pd.DataFrame([[3, 1], [2, 1], [4, 2]], ["t1", "t2", "t3"], ["w1", "w2"])
    assert read_corpus(frame).names == ("t1", "t2", "t3")
    with pytest.raises(InputError, match="not clear whether"):
        read_corpus(saved("a.csv", frame.to_csv()))


def test_alphabetical_percentages_are_ranked(corpus_folder):
    frame = sn.frequency_table(corpus_folder("sotu40"), mfw=500).to_frame()
    assert read_corpus(frame).table.words == tuple(frame.columns)
    corpus = read_corpus(frame.sort_index(axis=1))
    assert corpus.table.words[:3] == ("the", "of", "to")
    assert "not in order" in corpus.notes[0]


def test_long_tables_with_titles_and_stray_quotes(saved):
    content = 'Counts\n\ndoc\tword\tn\n007\t"\t1\n007\ta\t2\n008\t"\t3\n'
    expected = {("007", '"'): 1, ("007", "a"): 2, ("008", '"'): 3}
    assert cells_of(read_corpus(saved("a.tsv", content))) == expected
    assert len(cells_of(read_corpus(saved("a.tsv", content.replace('"', "NA"))))) == 3


def test_counts_from_r(shared):
    folder = shared / "reference" / "scaling"
    lines = io.StringIO(gzip.decompress((folder / "irish30_counts.csv.gz").read_bytes()).decode())
    rows = list(csv.reader(lines))[1:]
    corpus = read_corpus(folder / "irish30_counts.csv.gz", metadata=folder / "irish30_speeches.csv")
    assert cells_of(corpus) == Counter({(name, word): int(count) for name, word, count in rows})
    in_file = [corpus.names[row] for row in np.argsort(corpus.source_order)]
    assert in_file == list(dict.fromkeys(row[0] for row in rows))
    assert len(set(corpus.column("author"))) == 72 and "text" not in corpus.metadata


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# ranked\n\nthe \r\n#off\r\n of\r\nfür\r\nthe".encode("utf-16")),
        ("a.txt", 'the, of, "für"  # three'),
        ("a.txt", "1\t90\tthe\n2\t50\tof\n3\t7\tfu\u0308r"),
        ("a.csv", "the\nof\nfür"),
        ("a.csv", "the,of,für"),
        ("a.csv", "Rank;Word;Class\n1;the;x\n2;of;y\n3;für;z"),
    ],
)
def test_word_lists(name, content, saved):
    assert read_word_list(saved(name, content)) == ("the", "of", "für")


def test_stop_lists_and_pronouns():
    assert {"się", "oraz"} <= stop_words(StopWordSettings(stop_list="Polish"))
    texts = {"a": "She gave him her word and it stood", "b": "We kept ours and it stood"}
    kept = sn.frequency_table(texts, delete_pronouns="English.all").words
    assert set(kept) == {"gave", "word", "and", "it", "stood", "kept"}
    for option in ("stop_list", "delete_pronouns"):
        with pytest.raises(InputError, match="no list for 'Elvish'"):
            stop_words(StopWordSettings(**{option: "Elvish"}))


@pytest.mark.parametrize(
    ("row", "says"), [("c,x,1,2\nc,3", "row 3 has 4 cells"), ("c,x,many", "row 3 has 'many'")]
)
def test_a_fault_in_a_long_table_is_named(row, says, saved):
    with pytest.raises(InputError, match=says):
        read_corpus(saved("a.csv", f"doc,word,n\na,x,1\n{row}\nb,x,2\nb,y,2\n"))


def test_dates_before_1900_join_those_that_a_spreadsheet_stored():
    table = read_table({"date": ["14/03/1851", "1902-11-05", "01/02/1849"]})
    assert table.values("date") == ("1851-03-14", "1902-11-05", "1849-02-01")


def test_texts_may_start_below_many_empty_rows():
    table = {"name": [f"t{row}" for row in range(41)], "text": [""] * 40 + ["at last"]}
    assert read_corpus(table).names == ("t40",)
    with pytest.raises(InputError, match="its column text is empty"):
        read_corpus({"name": ["a"], "text": [""]})


def test_a_label_typed_in_several_ways_is_one_label():
    facts = {
        "name": list("abcd"),
        "by": ["POE", "Poe", "Poe.", "Roe"],
        "id": ["a1", "A1", "b", "c"],
    }
    corpus = read_corpus(dict.fromkeys("abcd", "words"), metadata=facts)
    assert corpus.column("by") == ("Poe", "Poe", "Poe", "Roe")
    assert corpus.column("id") == ("a1", "A1", "b", "c")
    assert corpus.notes == ("In by, read Poe. as Poe, POE as Poe.",)
    texts = dict.fromkeys(["Poe_a", "poe_b"], "words")
    for pattern in (None, "Author_Title"):
        assert read_corpus(texts, name_pattern=pattern).column("author") == ("Poe", "Poe")


@pytest.mark.parametrize(
    "content",
    [
        '{"name": ["a", "b"], "text": ["one", "two"]}',
        '{"name": {"0": "a", "1": "b"}, "text": {"0": "one", "1": "two"}}',
        '{"size": 2, "data": [{"id": "a", "text": "one"}, {"id": "b", "text": "two"}]}',
    ],
)
def test_json_as_columns_or_in_a_wrapper(content, saved):
    corpus = read_corpus(saved("a.json", content))
    assert (corpus.names, corpus.read(0), corpus.read(1)) == (("a", "b"), "one", "two")


@pytest.mark.parametrize("column", ["name", "label"])
def test_a_column_that_mostly_repeats_is_metadata(column):
    table = {column: ["Roe", "Doe", "Roe", "Doe"], "text": ["a", "b", "c", "d"]}
    assert read_corpus(table).names == ("text1", "text2", "text3", "text4")
    assert read_corpus(table, pool_by=column).read(1) == "a\n\nc"
