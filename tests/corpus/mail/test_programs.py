"""Mail as Thunderbird and Apple Mail keep it."""

import pytest

from stylonet import read_corpus
from stylonet.corpus.mail import reader


def message(number, body, status="0001"):
    return (
        f"X-Mozilla-Status: {status}\nFrom: clerk@example.org\nMessage-ID: <{number}@example.org>\n"
        f"Date: Mon, 04 Mar 2024 10:00:0{number} +0000\n\n{body}\n"
    )


def texts_in(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
    corpus = read_corpus(folder)
    return [corpus.read(row) for row in range(len(corpus))]


def test_a_thunderbird_folder(tmp_path):
    messages = (
        message(1, "The ledger is found."),
        message(2, "Thrown away.", status="0009"),
        message(3, "-----BEGIN PGP MESSAGE-----\n\nhQEMAxyz\n-----END PGP MESSAGE-----"),
    )
    files = {
        "Inbox": "".join(f"From - Mon Mar 04 10:00:00 2024\n{each}\n" for each in messages),
        "Trash": "",
        **dict.fromkeys(["Inbox.msf", "Trash.msf", "msgFilterRules.dat", "filterlog.html"], "own"),
    }
    assert texts_in(tmp_path, files) == ["The ledger is found."]


@pytest.mark.parametrize("held", [0, 1000])
def test_apple_mail(held, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_HELD_CHARACTERS", held)
    sent, settings = message(1, "The ledger is found."), "<plist><key>flags</key></plist>"
    files = {"1.emlx": f"{len(sent)}    \n{sent}{settings}", "Info.plist": settings}
    assert texts_in(tmp_path, files) == ["The ledger is found."]
