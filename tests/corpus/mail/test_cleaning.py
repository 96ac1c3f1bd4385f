import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylonet.corpus.mail.cleaning import own_words

OWN = "The ledger is in the second box."


def cleaned(body, keep=()):
    return " ".join(own_words(body, "Head Archivist", keep)[0].split())


@pytest.mark.parametrize(
    "body",
    [
        "> Where is it?\n>> And the map?\n\n{}",
        "On Mon, 4 Mar 2024 at 10:00, Reader <reader@example.org> wrote:\n> Where?\n\n{}",
        "{}\n\nOn Mon, 4 Mar 2024 at 10:00, Reader <\nreader@example.org> wrote:\n\n> Where?",
        "{}\nOn Mon, 4 Mar 2024, Reader <reader at example.org>\nwrote:\n> Where?",
        "Reader wrote:\n> Where?\n{}",
        "Reader wrote:\n[snip]\n> Where?\n{}",
        "On 4 Mar 2024 10:00, Reader wrote:\n[...]\n> Where?\n\n{}",
        "Reader <reader@example.org> writes:\n\n: Where?\n: \n: And when?\n\n{}",
        "On 4 March 2024 at 10:00, Reader wrote:\n| Where?\n| \n| And when?\n\n{}",
        '>>>>> "R" == Reader <reader@example.org> writes:\n\n    R> Where?\n\n{}',
        "Am 04.03.2024 um 10:00 schrieb Leser <leser@example.org>:\n> Wo?\n\n{}",
        "Le 4 mars 2024 à 10:00, Lecteur a écrit :\n> Où ?\n\n{}",
        "W dniu 4.03.2024 o 10:00, Czytelnik pisze:\n> Gdzie?\n\n{}",
        "2024-03-04 10:00 GMT+01:00 Reader <reader@example.org>:\n> Where?\n\n{}",
        "> Where has the ledger been put since the move to the\nnew\n> building?\n\n{}",
        "{}\n\nOn 4 Mar 2024, at 10:00, Reader wrote:\n\nWhere is it?",
        "{}\n\n-----Original Message-----\nFrom: Reader\nSent: Monday\n\nWhere is it?",
        "-----Original Message-----\nFrom: Reader\nSent: Monday\n\n> Where is it?\n\n{}",
        "{}\n\n________________________________\nFrom: Reader\nSent: Monday\nTo: List\n\nWhere?",
        "{}\n\nVon: Leser\nGesendet: Montag\nAn: Liste\nBetreff: Frage\n\nWo?",
        "{}\n\n---------- Forwarded message ---------\nFrom: Reader\n\nWhere?",
        "{}\n\nBegin forwarded message:\n\nFrom: Reader\nSubject: Ledger\n\nWhere?",
        "{}\n-- \nCounty record office\n\nOpen on weekdays, and we answer all the letters we get.",
        "{}\n--\nCounty record office",
        "{}\n\nSent from my phone",
        "{}\n\nBest regards,\nHead Archivist\nCounty record office\nTel. 0100",
        "{}\n\n- Archivist",
        "{}\n\nThanks,\n\nKeeper",
        '{}\n04.03.2024 10:00 пользователь "Читатель" <\nreader@example.org> написал:\n\n> Где?',
        "{}\n\nDate: Monday\nSubject: Ledger\nFrom: reader@example.org\nTo: List\n\nWhere?",
        "{}\n\nCheers, Archivist\n\n> Where?",
        "{}\n\n______________________________\nRecords mailing list\nrecords@example.org",
        "{}\n\nTo unsubscribe from this list, write to the owner.",
        "{}\n\n\t[[alternative HTML version deleted]]",
        "{}\n-------------- next part --------------\nA non-text attachment was scrubbed...",
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\n{}\n-----BEGIN PGP SIGNATURE-----\nabc",
    ],
)
def test_only_the_senders_words_remain(body):
    assert cleaned(body.format(OWN)) == OWN


@pytest.mark.parametrize(
    "body",
    [
        "In 1850 the clerk wrote:\n\nAll is well here.",
        "On Monday the clerk wrote:\nAll is well here.",
        "From the start it was lost.\nTo the end, too.\nDate unknown.",
        "From: the first shelf\nTo: the last",
        "Prices:\n| ink | 2 |\n| paper | 3 |",
        "Two is more than one: 2 > 1.",
        "Ask the\nHead Archivist\nwho will know where all of the old boxes have gone.",
        "Who keeps the key?\nHead Archivist and porter both have one.",
        "Done.\n\nArchivist\n\nP.S. Bring gloves.",
        "Archivist",
        "First part.\n--\n" + "A line of the second part.\n" * 20,
        "Results\n----------------\nAll boxes are counted.",
        "Results\n----------------\nWe told the mailing list that all the boxes are counted.",
    ],
)
def test_prose_that_resembles_them_stays(body):
    assert cleaned(body) == " ".join(body.split())


def test_answers_between_quotations_stay_with_their_introductions():
    body = "> One?\nYes.\n\nAs the catalogue says:\n> Two.\nNo."
    assert cleaned(body) == "Yes. As the catalogue says: No."


def test_an_escaped_from_is_no_quotation():
    assert cleaned("It moved.\n\n>From May it is here.") == "It moved. From May it is here."
    assert cleaned("> It moved.\n>From May?\nYes.") == "Yes."


def test_parts_can_be_kept():
    body = f"> Where?\n{OWN}\n-- \nRecord office"
    assert cleaned(body, ("quotes",)) == f"> Where? {OWN}"
    assert cleaned(body, ("signatures",)) == f"{OWN} -- Record office"


@given(st.lists(st.tuples(st.booleans(), st.text("bcd ", max_size=30).map("Box {}.".format))))
def test_every_own_line_stays_and_every_quoted_one_goes(lines):
    body = "\n".join("> " * quoted + line for quoted, line in lines)
    assert cleaned(body).split() == " ".join(line for quoted, line in lines if not quoted).split()


@pytest.mark.parametrize(
    "piece",
    ["\n", " ", "-", "--\n", "On 1:00 ", "From: a\n", "wrote:\n", "a@", "> a\nb\n", "Archivist\n",
     "-----Original Message-----\n> a\n", "----------\n", "| a\n"],
)  # fmt: skip
def test_repetition_does_not_make_the_patterns_crawl(piece):
    start = time.process_time()
    own_words(f"{OWN}\n{piece * 50_000}\n> end\n| a", "Head Archivist", ())
    assert time.process_time() - start < 5  # quadratic time would be minutes
