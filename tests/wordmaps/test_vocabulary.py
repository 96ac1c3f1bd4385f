import tracemalloc

import pandas as pd
import pytest

import stylonet as sn
from stylonet.corpus.vocabulary import read_vocabulary
from stylonet.wordmaps.hypothesis import read_hypothesis

EXPECTED = {"crime": ("crime", "crim*", "petty theft"), "café": ("café",), "tax": ("tax", "levy")}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.txt", "# mine\ncrime: crim*, petty theft  # note\n\ncafé\ntax: levy\n"),
        ("v.txt", "crime, crim*, petty theft\r\n café\r\ntax\tlevy\r\n"),
        ("v.txt", "1. crime = crim*; petty theft\n2. café\n3. tax = levy"),
        ("v.txt", "crime\n    crim*\n    petty theft\ncafé\ntax\n\tlevy"),
        ("v.txt", 'crime:\n- "crim*"\n- petty theft\ncafé:\ntax: [levy]'),
        ("v.txt", "crime: crim*\ncafé\ntax: levy\ncrime: petty theft"),
        ("v.csv", "crime,crim*,petty theft\ncafé,,\ntax,levy,\n"),
        ("v.csv", "crime: crim*, petty theft\ncafé\ntax: levy\n"),
        (
            "v.csv",
            'My terms\n\nEntry,Synonyms,Notes\ncrime,"crim*, petty theft",hm\ncafé\ntax,levy',
        ),
        ("v.csv", "word;category\ncrim*;crime\npetty theft;\ncafé;café\nlevy;tax\n"),
        ("v.tsv", "main entry\tsynonym 1\tsynonym 2\ncrime\tcrim*\tpetty theft\ncafé\ntax\tlevy"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_write_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_vocabulary(tmp_path / name) == EXPECTED


def test_workbooks_and_python_values(tmp_path):
    frame = pd.DataFrame(
        {"entry": list(EXPECTED), "synonyms": ["crim*; petty theft", None, "levy"]}
    )
    frame.to_excel(tmp_path / "v.xlsx", index=False)
    mapping = {"crime": ["crim*", "petty theft"], "café": None, "tax": "levy"}
    lines = ["crime: crim*, petty theft", "café", "tax: levy"]
    for source in (frame, tmp_path / "v.xlsx", mapping, lines):
        assert read_vocabulary(source) == EXPECTED


def test_words_that_could_be_headings_stay_entries(tmp_path):
    (tmp_path / "v.txt").write_text("name\nword: words, form\nterm\n")
    assert list(read_vocabulary(tmp_path / "v.txt")) == ["name", "word", "term"]


def test_hypothesis(tmp_path):
    (tmp_path / "h.csv").write_text("Word;X;Y\nwar;0,5;1\ntax;-1;2,25\nlaw;;\n")
    expected = {"war": (0.5, 1), "tax": (-1, 2.25)}
    assert read_hypothesis(tmp_path / "h.csv") == read_hypothesis(expected) == expected
    (tmp_path / "h.csv").write_text("name,x,y\nwar,1,\ntax,1,2\n")
    with pytest.raises(sn.InputError, match="row 2 lacks a coordinate"):
        read_hypothesis(tmp_path / "h.csv")


def test_the_draft_finds_topics_forms_and_phrases_and_can_be_used(cli, corpus_folder, read_csv):
    assert cli("vocabulary", corpus_folder("sotu40"), "--entries", 30, "-o", "draft").status == 0
    vocabulary = read_vocabulary("draft/vocabulary.txt")
    assert len(vocabulary) == 30
    assert {"united states", "war"} <= vocabulary.keys()
    assert "laws" in vocabulary["law"]
    assert not {"the", "which", "upon"} & vocabulary.keys()
    done = cli(
        *("cooccur", corpus_folder("sotu40"), "--vocabulary", "draft/vocabulary.txt"),
        *("--no-figures", "-o", "out"),
    )
    assert done.status == 0
    draft = sn.draft_vocabulary(corpus_folder("sotu40"))
    assert len(sn.cooccur(corpus_folder("sotu40"), vocabulary=draft).names) == 40
    counts = {row["name"]: int(row["count"]) for row in read_csv("out/entries.csv")}
    assert counts["war"] == draft.frequencies["war"]


def test_a_draft_is_a_result_and_a_mapping(check_result, addresses):
    draft = sn.draft_vocabulary(addresses, entries=12)
    check_result(draft, ["vocabulary", addresses, "--entries", 12], [])
    expected = {entry: (entry, *forms) for entry, forms in draft.items()}
    for source in (draft, draft.to_frame(), str(draft).splitlines(), "by_python/vocabulary.txt"):
        assert read_vocabulary(source) == expected
    assert "lists for 'en'" in draft.methods()
    assert len(expected) == 12 and not expected.keys() & draft.reserves.keys()


def test_the_memory_of_a_draft_does_not_follow_the_texts(monkeypatch):
    monkeypatch.setattr("stylonet.text.spool._MEMORY", 1)
    monkeypatch.setattr("stylonet._core.workers.thread_count", lambda: 1)
    text, peaks = "The tax law and a war. Peace at sea, and a tax on war. " * 10_000, []
    for size in (1, 8, 48):  # the first loads what is needed
        corpus = sn.read_corpus({f"t{at}": text for at in range(size)})
        tracemalloc.start()
        assert sn.draft_vocabulary(corpus)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < 40 * 140_000  # under a byte for each further word


def test_no_phrase_of_a_draft_runs_from_one_text_into_the_next():
    texts = {f"t{at}": f"Lords{' of' * 9} naval reform{' of' * 9} house" for at in range(9)}
    assert set(sn.draft_vocabulary(texts, stop_words=["of"])) == {"lords", "naval reform", "house"}


def test_a_draft_needs_repeated_words():
    with pytest.raises(sn.InputError, match="occurs twice"):
        sn.draft_vocabulary({"a": "The cat and the dog."})
