from pathlib import Path

import pytest


@pytest.fixture
def folders(few, write, folder_of):
    known = {name.replace("A01", "_$A$").replace("_$", "=$"): text for name, text in few.items()}
    asked = {"one": write(1, 9), "two": write(2, 9), "tiny": "bab bad"}
    return folder_of("primary_set", known), folder_of("secondary_set", asked)


def test_attribute_writes_its_tables_and_reruns(cli, read_csv, folders):
    run = cli("attribute", *folders, "--mfw", 200, "--where", "author!=A00", "-o", "out")
    assert run.status == 0, run.err
    rows = read_csv("out/attributions.csv")
    assert list(rows[0])[:3] == ["name", "candidate", "accepted"]
    assert [rows[0]["candidate"], rows[1]["accepted"], rows[2]["candidate"]] == [
        "'=$A$",
        "false",
        "A02",
    ]
    assert len(read_csv("out/candidates.csv")) == 9
    assert {row["speaks"] for row in read_csv("out/evidence.csv")} == {"for", "against"}
    assert "one: =$A$" in Path("out/attributions.svg").read_text("utf-8")
    assert cli("rerun", "out", "-o", "again").status == 0
    assert read_csv("again/attributions.csv") == rows


def test_verify_takes_a_single_file(cli, read_csv, folders):
    known, asked = folders
    run = cli("verify", known, asked / "two.txt", "--author", "A00", "--mfw", 200, "-o", "out")
    [row] = read_csv("out/verification.csv")
    assert list(row.items())[:3] == [
        ("name", "two"),
        ("score", row["score"]),
        ("accepted", "false"),
    ]
    assert "A02 is nearer" in run.out and Path("out/evidence.png").exists()


def test_evaluate_counts_every_passage_once(cli, read_csv, folders):
    run = cli("evaluate", folders[0], "--mfw", 200, "--lengths", "1000,9000", "-o", "out")
    assert "No work is long enough" in run.out + run.err
    rows = read_csv("out/evaluation.csv")
    assert [(row["method"], row["accuracy"], row["passages"]) for row in rows] == [
        (method, "1", "48") for method in ("whitened", "cosine-delta", "delta")
    ]
    assert read_csv("out/confusion.csv")[1]["A00"] == "12"
    assert read_csv("out/calibration.csv") and Path("out/confusion.png").exists()


def test_rolling_counts_in_words(cli, read_csv, folders):
    known, asked = folders
    assert cli("rolling", known, asked / "two.txt", "--mfw", 200, "-o", "out").status == 0
    rows = read_csv("out/rolling.csv")
    assert list(rows[0])[:4] == ["start", "end", "candidate", "accepted"]
    assert [(row["start"], row["end"], row["candidate"]) for row in rows[::8]] == [
        ("0", "2000", "A02"),
        ("4000", "6000", "A02"),
    ]
    assert Path("out/rolling.png").exists()


def test_contrast_finds_hamiltons_upon(cli, read_csv, corpus_folder):
    papers = corpus_folder("federalist")
    cli("contrast", papers, "--by", "author", "--groups", "Hamilton,Madison", "-o", "out")
    rows = read_csv("out/words.csv")
    assert (rows[0]["word"], rows[-1]["word"]) == ("upon", "whilst")
    assert Path("out/contrast.png").exists()
