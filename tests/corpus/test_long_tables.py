"""A large table of one count a row is read by pandas, and must read as a small one does."""

import csv
import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylonet import InputError, read_corpus
from stylonet.corpus.tables import long, rows

HEAD = "document,word,count\n"
BODY = "".join(f"t{at % 3},w{at % 7},{1 + at % 4}\n" for at in range(400))


def outcome(path, pandas_bytes):
    with patch.object(rows, "_PANDAS_BYTES", pandas_bytes):
        try:
            corpus = read_corpus(path)
        except InputError as error:
            return error.message
    table = corpus.table
    return corpus.names, corpus.source_order, table.words, table.values.tolist(), corpus.notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        HEAD + BODY + '007,NA,2\n"Kenny, Enda",null,1\nŻ,"""",3.0\n\n',
        "Counts\n\n" + HEAD + "\n" + BODY,
        (HEAD + BODY).replace(",", "\t") + "t1\t a\t1\n",
        (HEAD + BODY).replace(",", ", "),
        (HEAD + BODY).replace("\n", "\r\n"),
        (HEAD + BODY).replace("\n", "\r"),
        (HEAD + BODY).replace("\n", ",\n"),
    ],
    ids=range(7),
)
def test_a_clean_table_never_goes_row_by_row(content, encoding, tmp_path):
    (path := tmp_path / "counts.csv").write_bytes(content.encode(encoding))
    expected = outcome(path, 1 << 30)
    with patch.object(long, "_batches", side_effect=AssertionError):
        assert outcome(path, 0) == expected and not isinstance(expected, str)


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    "content",
    [
        *(
            HEAD + BODY + f"{fault}\n" + BODY
            for fault in [
                *(f"t1,a,{count}" for count in ("", "NA", "-1", "inf", "nan", "many", "1,000")),
                *("t1,a", "t1,a,1,,2", ",a,1", ",,", "t1,,5", HEAD),
                *('t1,",1', 't1,",1\nt1,a,1\nt2,",1', 't1,"a\nb",1', 't1,a"b,1'),
            ]
        ),
        (HEAD + BODY).replace("\n", ",,\n"),
        '"A title\nof two lines"\n' + HEAD + BODY,
        '"A stray quote\n' + HEAD + BODY,
    ],
    ids=range(20),
)
def test_a_fault_is_mended_or_named_either_way(content, separator, tmp_path):
    (path := tmp_path / "counts.csv").write_text(content.replace(",", separator), "utf-8")
    assert outcome(path, 0) == outcome(path, 1 << 30)


LABELS = st.text("aé1 ,;\t\"'\\#", max_size=4)


@given(st.lists(st.tuples(LABELS, LABELS, st.integers(0, 9)), max_size=8), st.sampled_from(",\t"))
def test_any_labels_read_alike(tmp_path_factory, cells, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(cells)
    path = tmp_path_factory.mktemp("long") / "counts.csv"
    path.write_bytes(((HEAD + BODY).replace(",", separator) + text.getvalue()).encode())
    assert outcome(path, 0) == outcome(path, 1 << 30)
