"""Reading a table changes no value, takes no fact for a word, and reads the sheet that is meant."""

import csv
import io
import random
import struct

import pandas as pd
import pytest
from openpyxl import Workbook

from benchmarks.saved_as import zipped
from stylonet import InputError, read_corpus
from stylonet.corpus import read_table, read_word_list

TEXTS = dict.fromkeys("abc", "words")


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if name in hidden:
            sheet.sheet_state = "hidden"
    book.save(data := io.BytesIO())
    return data.getvalue()


def delimited(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def test_python_and_json_keep_their_types(saved):
    columns = {
        "land": ["NA", "US", None],
        "score": [1.234, 2.125, 3.5],
        "whole": [1.0, 2.0, 3.0],
        "books": ["1,2", "3", "4"],
        "code": ["1901", "1902", "1903"],
        "date": [18507, 18508, 2**60 + 1],
        "signed": [True, False, True],
    }
    table = {"name": list("abc"), "text": ["NA", "two", "three"], **columns}
    frame = pd.DataFrame(table)
    records = frame.to_dict("records")
    for source in (frame, table, records, saved("a.json", frame.to_json(orient="records"))):
        corpus = read_corpus(source)
        for name, values in columns.items():
            assert repr(corpus.column(name)) == repr(tuple(values))
    assert read_corpus(frame, where=f"date={2**60 + 1}").names == ("c",)
    with pytest.raises(InputError, match="no text has"):
        read_corpus(frame, where=f"date={2**60}")


@pytest.mark.parametrize(
    ("separator", "cells", "values", "says"),
    [
        (",", ["1.234", "2.125"], (1.234, 2.125), ""),
        (";", ["1,234", "0,5"], (1.234, 0.5), ""),
        (";", ["1.234", "0,5"], None, "mark in 1.234"),
        (",", ["1,234", "987"], None, "mark in 1,234"),
        (",", ["1.1", "1.10"], None, "both 1.1 and 1.10"),
        (",", ["007", "7"], None, "both 007 and 7"),
    ],
)
def test_a_column_is_typed_from_its_own_cells(separator, cells, values, says, saved):
    rows = [("name", "books", "x"), *zip("ab", ["1,2", "3"], cells, strict=True)]
    corpus = read_corpus(
        {"a": "one", "b": "two"}, metadata=saved("m.csv", delimited(rows, separator))
    )
    assert corpus.column("x") == (values or tuple(cells))
    assert says in "".join(corpus.notes)


@pytest.mark.parametrize("labels", [("1.1", "1.10", "1.2"), ("7", "007", "8"), ("a1", "A1", "b")])
def test_a_condition_keeps_labels_apart(labels, saved):
    facts = saved("m.csv", delimited([("name", "scene"), *zip("abc", labels, strict=True)]))
    for name, label in zip("abc", labels, strict=True):
        assert read_corpus(TEXTS, metadata=facts, where=f"scene={label}").names == (name,)


def test_a_code_is_not_matched_by_its_start_as_a_date_is():
    facts = {"name": list("abc"), "code": ["1001", "10010", "1002"]}
    assert read_corpus(TEXTS, metadata=facts, where="code=1001").names == ("a",)


@pytest.mark.parametrize("seed", range(40))
def test_no_cells_are_merged_and_no_number_changes(seed, saved):
    draw = random.Random(seed)
    forms = ["{}", "0{}", "{}.0", "{}.10", "{}.1", "{},1", "{}.100", "{},100", "+{}", "{}e0", "x{}"]

    def labels():
        chosen = draw.sample(forms, draw.randint(1, 3))
        return [draw.choice(chosen).format(draw.randint(1, 3)) for _ in range(6)]

    def numbers():
        scale, digits = 10 ** draw.randint(0, 6), draw.choice([None, 1, 3, 3, 8])
        return [round(draw.uniform(-1, 1) * scale, digits) or 1 for _ in range(6)]

    columns = {f"c{at}": draw.choice([labels, numbers])() for at in range(8)}
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    files = [saved("a.xlsx", workbook(data=rows))]
    files += [saved(f"{at}.csv", delimited(rows, mark)) for at, mark in enumerate(",;\t")]
    for source in (*files, pd.DataFrame(columns)):
        table = read_table(source, ["c0"])
        for name, written in columns.items():
            read = table.values(name)
            assert len(set(read)) == len(set(written))
            for cell, value in zip(written, read, strict=True):
                assert value in (str(cell), float(str(cell).replace(",", ".").lstrip("x")))
            if not isinstance(written[0], str) and table.separator != ";":
                assert list(read) == written


OLD, NEW = [("name", "text"), ("a", "one"), ("b", "two")], [("name", "text"), ("c", "three")]
FACTS = [("name", "party"), ("a", "Whig"), ("b", "Tory"), ("c", "Green")]


def test_the_user_chooses_among_visible_sheets(saved):
    book = saved("a.xlsx", workbook(["Draft"], Old=OLD, New=NEW, Draft=OLD * 3))
    with pytest.raises(InputError, match=r"sheets: Old, New\. Choose one with `sheet`"):
        read_corpus(book)
    assert read_corpus(book, sheet="new").names == ("c",)
    for sheet in ("Nwe", "Draft"):
        with pytest.raises(InputError, match=r"one of Old, New\."):
            read_corpus(book, sheet=sheet)
    with pytest.raises(InputError, match=r"Old, New\. Save the one that you mean"):
        read_word_list(book)
    assert read_corpus(saved("b.xlsx", workbook(["Old"], Old=OLD, New=NEW))).names == ("c",)


def test_a_sheet_is_for_the_workbooks_that_have_it(saved):
    one, two = saved("1.xlsx", workbook(S=NEW)), saved("2.xlsx", workbook(Old=OLD, New=NEW))
    facts = saved("f.xlsx", workbook(Notes=OLD, Facts=FACTS))
    assert read_corpus(one, metadata=facts, sheet="Facts").column("party") == ("Green",)
    facts = saved("g.xlsx", workbook(Facts=FACTS))
    assert read_corpus(two, metadata=facts, sheet="New").column("party") == ("Green",)


def ods(gap):
    def row(*cells, before=""):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{before}{''.join(map(cell.format, cells))}</table:table-row>"

    empty = '<table:table-cell table:number-columns-repeated="25"/>'
    skip = f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    rows = "".join(row(*cells) for cells in FACTS) + skip + row("x", before=empty) * gap
    content = f'<office:body><table:table table:name="S">{rows}</table:table></office:body>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def test_a_far_cell_is_refused_but_far_formatting_is_not(saved):
    book = Workbook()
    for row in FACTS:
        book.active.append(row)
    book.active["Z1048576"].number_format = "0.0"
    book.save(formatted := saved("formatted.xlsx", ""))
    for path in (formatted, saved("formatted.ods", ods(gap=False))):
        assert read_corpus(TEXTS, metadata=path).column("party") == ("Whig", "Tory", "Green")
    book.active["Z1048576"] = "x"
    book.save(far := saved("far.xlsx", ""))
    dimensions = struct.pack("<HHIIHHH", 0x200, 14, 0, 65536, 0, 256, 0)
    for path, place in (
        (far, "1,048,576 and column 26"),
        (saved("far.ods", ods(gap=True)), "1,048,005 and column 26"),
        (saved("far.xls", b"\xd0\xcf\x11\xe0" + dimensions), "65,536 and column 256"),
    ):
        with pytest.raises(InputError, match=f"row {place}, and the limit is"):
            read_corpus(TEXTS, metadata=path)


def test_merged_cells_in_a_table_that_starts_further_in(saved):
    book = Workbook()
    for row in ([], [None, "name", "by"], [None, "a", "Roe"], [None, "b"], [None, "c", "Doe"]):
        book.active.append(row)
    book.active.merge_cells("C3:C4")
    book.save(path := saved("a.xlsx", ""))
    assert read_table(path).values("by") == ("Roe", "Roe", "Doe")


WORDS = ["the", "of", "to", "and", "in", "a", "year", "that", "we", "total", "our", "for"]
COUNTS = pd.DataFrame(
    [[(12 - at) * times for at in range(12)] for times in (5, 6, 7)], ["A_1", "A_2", "B_1"], WORDS
).rename_axis("name")


def counts_with(heading, values, at):
    frame = COUNTS.copy()
    frame.insert(at, heading, values, allow_duplicates=True)
    return frame


@pytest.mark.parametrize("at", [0, 12])
@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Year", (1869, 1870, 1901)),
        ("year", (1869, 1870, 1901)),
        ("Total", (390, 468, 546)),
        ("razem", (390, 468, 546)),
        ("tokens", (900, 950, 990)),
        ("Age", (41, 42, 60)),
    ],
)
def test_facts_among_counts_are_metadata(heading, values, at, saved):
    frame = counts_with(heading, values, at)
    for source in (frame, saved("a.csv", frame.to_csv()), saved("b.csv", frame.T.to_csv())):
        corpus = read_corpus(source)
        assert (corpus.table.words, corpus.column(heading)) == (tuple(WORDS), values)
        assert corpus.table.values.tolist() == COUNTS.to_numpy().tolist()


@pytest.mark.parametrize(("heading", "at"), [("age", 0), ("age", 12), ("year", 0)])
def test_what_could_be_a_word_or_a_fact_is_asked_about(heading, at):
    with pytest.raises(InputError, match=f"is {heading} a word, or a fact"):
        read_corpus(counts_with(heading, (41, 42, 60), at))


def test_a_lone_capital_before_many_words_is_asked_about():
    frame = pd.DataFrame({f"w{at}": [200 - at, 1] for at in range(100)}, ["A_1", "B_1"])
    frame.insert(0, "Reign", [3, 4])
    with pytest.raises(InputError, match="is Reign a word"):
        read_corpus(frame.rename_axis("name"))


@pytest.mark.parametrize("first", " .")
def test_the_commonest_character_is_no_total(first):
    characters = (first, *"etaoinshrdl")
    assert read_corpus(COUNTS.set_axis(characters, axis=1)).table.words == characters


def test_year_and_total_are_words_too():
    long = COUNTS.reset_index().melt("name", var_name="word", value_name="count")
    for frame in (COUNTS, COUNTS.sort_index(axis=1), long, COUNTS[["year", "total", "we"]]):
        assert {"year", "total"} <= set(read_corpus(frame).table.words)


def test_totals_are_no_texts_and_no_words_in_any_shape(saved):
    frame = counts_with("Year", (1869, 1870, 1901), 0)
    frame.loc["Total"] = COUNTS.sum()
    assert read_corpus(saved("a.csv", frame.to_csv())).names == tuple(COUNTS.index)
    long = counts_with("Total", (390, 468, 546), 0).reset_index().melt("name", var_name="word")
    assert read_corpus(long).table.words == tuple(WORDS)


@pytest.mark.parametrize("answers", [("no jobs here", "Taxes, I think"), ("jobs", "taxes")])
def test_texts_beside_codes_ask_for_their_column(answers, saved):
    rows = [("wave", "arm", "pid", "answer"), (1, 0, 1, answers[0]), (2, 1, 2, answers[1])]
    with pytest.raises(InputError, match="`text_column`"):
        read_corpus(saved("a.csv", delimited(rows)))


def test_a_stated_encoding_holds_for_tables_and_metadata(saved):
    texts = saved("a.txt", "name\ttext\na\tœuvre\nb\tx\n".encode("mac-roman"))
    facts = saved("m.csv", "name,by\na,Zoë\n".encode("mac-roman"))
    corpus = read_corpus(texts, metadata=facts, encoding="mac-roman")
    assert (corpus.read(0), corpus.column("by")[0]) == ("œuvre", "Zoë")
