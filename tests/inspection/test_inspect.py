"""Faults planted in real texts are found, and clean texts raise none."""

import random

import pytest

import stylonet as sn


@pytest.fixture(scope="module")
def texts(corpus_folder):
    return {path.stem: path.read_text("utf-8") for path in corpus_folder("sotu40").glob("*.txt")}


def test_clean_corpora_raise_no_warning(corpus_folder):
    for name in ("sotu40", "federalist", "eltec10"):
        found = sn.inspect_corpus(corpus_folder(name), short=500)
        assert (found.warnings, set(found.languages)) == ({}, {"en"})


def test_planted_faults(texts, corpus_folder, cli, read_csv, tmp_path):
    generator = random.Random(0)
    edition = (w if generator.random() > 0.05 else "" for w in texts["Grant_1871"].split())
    polish = min(corpus_folder("polish100").iterdir()).read_text("utf-8-sig")[:20_000]
    planted = {
        "X_copy": texts["Coolidge_1923"].upper(),
        "X_edition": " ".join(edition),
        "X_excerpt": texts["Jackson_1830"][5000:20_000],
        "X_polish": polish,
        "X_garbled": "The nation’s café".encode().decode("cp1252"),
        "X_tags": "<p>one two</p>",
        "X_digits": "1 2 3",
    }
    (folder := tmp_path / "texts").mkdir()
    for name, text in (texts | planted).items():
        (folder / f"{name}.txt").write_bytes(text.encode())
    result = cli("inspect", folder, "-o", "out", "--short", 100)
    rows = {row["name"]: row for row in read_csv("out/texts.csv")}
    assert {n: (r["warnings"], r["duplicate_of"]) for n, r in rows.items() if r["warnings"]} == {
        "X_copy": ("duplicate", "Coolidge_1923"),
        "X_edition": ("near duplicate", "Grant_1871"),
        "X_excerpt": ("near duplicate", "Jackson_1830"),
        "X_polish": ("other language", ""),
        "X_garbled": ("short; garbled letters", ""),
        "X_tags": ("short; leftover markup", ""),
        "X_digits": ("no words", ""),
    }
    # A run of six words survives where none of them is dropped.
    assert float(rows["X_edition"]["overlap"]) == pytest.approx(0.95**5, abs=0.05)
    assert (rows["X_tags"]["words"], rows["X_polish"]["encoding"]) == ("4", "utf-8")
    assert "X_polish (Polish)" in result.out and "lengths.png" in result.out


def test_a_language_with_no_list_stands_out(texts):
    cipher = texts["Grant_1871"].translate(str.maketrans("aeiouth", "yzqxwkj"))
    found = sn.inspect_corpus(texts | {"X_cipher": cipher}, short=0)
    assert found.warnings == {"other language": ("X_cipher",)}


def test_a_table_of_frequencies(texts):
    frame = sn.frequency_table(texts | {"X_copy": texts["Grant_1871"]}, mfw=200).to_frame()
    found = sn.inspect_corpus(frame)
    assert found.warnings == {"duplicate": ("X_copy",)}
    assert found.to_frame().loc["X_copy", "language"] == "en"
    assert "equal rows" in found.methods() and "Broder" not in found.methods()
    assert "<img" not in found._repr_html_()  # percentages tell no lengths


def test_the_result_saves_draws_and_shows_itself(check_result, addresses):
    found = sn.inspect_corpus(addresses, short=3000)
    check_result(found, ["inspect", addresses, "--short", 3000], ["lengths"])
    assert "under 3,000 words counted as short" in found.methods()
