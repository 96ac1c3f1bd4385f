import gzip
import mailbox
import pickle
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stylonet as sn
from benchmarks.association_reference import planted_messages, write_mailbox
from stylonet.corpus.mail import boxes, reader

BODIES = ["Where is the ledger?", "In the café.\nFrom May it is upstairs.", "Is the map there?"]


def message(number, body, sender="Reader <reader@example.org>", subject="Ledger", **headers):
    made = EmailMessage()
    made["From"], made["Subject"] = sender, subject
    made["Date"] = f"Mon, 04 Mar 2024 23:{number:02}:00 -0500"
    made["Message-ID"] = f"<{number}@example.org>"
    for name, value in headers.items():
        made[name.replace("_", "-")] = value
    made.set_content(body)
    return made


def exchange():
    return [
        message(1, BODIES[0]),
        message(
            2,
            f"> {BODIES[0]}\n{BODIES[1]}\n-- \nRecord office",
            "Départment Clerk <Clerk@Example.org>",
            "Re: Ledger à lire",
            In_Reply_To="<1@example.org>",
        ),
        message(3, BODIES[2], subject="[records] Map"),
    ]


def saved(path, messages, kind=mailbox.mbox):
    box = kind(path)
    for each in messages:
        box.add(each)
    box.close()
    return path


def texts(corpus):
    return [corpus.read(row) for row in range(len(corpus))]


def read_one(tmp_path, data, **options):
    (tmp_path / "one.eml").write_bytes(bytes(data))
    return sn.read_corpus(tmp_path / "one.eml", **options)


def test_a_mailbox_gives_words_facts_and_notes(tmp_path):
    corpus = sn.read_corpus(saved(tmp_path / "list.mbox", exchange()[::-1]))
    assert texts(corpus) == BODIES
    assert corpus.metadata == {
        "author": ("Reader", "Départment Clerk", "Reader"),
        "sender": ("reader@example.org", "clerk@example.org", "reader@example.org"),
        "thread": ("Ledger", "Ledger", "Map"),
        "subject": ("Ledger", "Re: Ledger à lire", "[records] Map"),
        "date": ("2024-03-04",) * 3,
        "year": (2024,) * 3,
        "mailbox": ("list",) * 3,
    }
    assert corpus.names[0].startswith("2024-03-05T040100_reader_")
    assert corpus.texts[1].read().removed == ("mail headers", "quoted text", "signatures")
    assert corpus.files == (tmp_path / "list.mbox",)


FORMS = {
    "list.mbox.gz": gzip.compress,
    "2024-March.txt": bytes,
    "2024-March.txt.gz": gzip.compress,
    "Inbox": bytes,
    "LIST.MBOX": lambda data: data.replace(b"\n", b"\r\n"),
    "mac.mbox": lambda data: data.replace(b"\n", b"\r"),
    "marked.txt": lambda data: b"\xef\xbb\xbf\n" + data,
    "wide.txt": lambda data: data.decode().encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_an_mbox_reads_alike(tmp_path, name):
    plain = saved(tmp_path / "plain.mbox", exchange())
    (folder := tmp_path / "archive").mkdir()
    (folder / name).write_bytes(FORMS[name](plain.read_bytes()))
    with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
        archive.write(folder / name, name)
    for source in (folder / name, folder, tmp_path / "archive.zip"):
        corpus = sn.read_corpus(source)
        assert texts(corpus) == BODIES
        assert corpus.names == sn.read_corpus(plain).names


def test_a_maildir_reads_like_an_mbox(tmp_path):
    *received, sent = exchange()
    folder = saved(tmp_path / "Maildir", received, mailbox.Maildir)
    mailbox.Maildir(folder).add_folder("Sent").add(sent)
    (folder / "tmp" / "1700000000.1.host").write_bytes(bytes(message(9, "Unfinished.")))
    (folder / "dovecot.index.log").write_bytes(b"\0\1\2")
    corpus = sn.read_corpus(folder)
    assert texts(corpus) == BODIES
    assert corpus.names == sn.read_corpus(saved(tmp_path / "list.mbox", exchange())).names


def test_single_messages_keep_their_file_names_beside_other_texts(tmp_path):
    for name, each in zip("abc", exchange(), strict=True):
        (tmp_path / f"{name}.eml").write_bytes(bytes(each))
    memo = "From: the porter\nTo: all staff\nSubject: keys\n\nHand them in."
    (tmp_path / "porter_memo.txt").write_text(memo)
    corpus = sn.read_corpus(tmp_path)
    assert corpus.names == ("a", "b", "c", "porter_memo")
    assert texts(corpus) == [*BODIES, memo]
    assert corpus.column("author")[2:] == ("Reader", "porter")


def test_a_list_archive_with_disguised_senders_and_unescaped_lines(tmp_path):
    (tmp_path / "2024-March.txt").write_bytes(
        b"From clerk at example.org  Mon Mar  4 10:00:00 2024\n"
        b"From: clerk at example.org (=?ISO-8859-1?Q?Greffi=E8re_(Records)?=)\n"
        b"Subject: [records] A subject that was\nwrapped badly\nMessage-ID: <1@example.org>\n\n"
        b"It moved.\n\nFrom now on\nNote: ask upstairs.\n\n"
        b"From reader at example.org  Tue Mar  5 10:00:00 2024\n"
        b"From: reader at example.org (reader at example.org)\nDate: some day\n\nThank you.\n"
    )
    corpus = sn.read_corpus(tmp_path)
    assert texts(corpus) == ["It moved.\n\nFrom now on\nNote: ask upstairs.", "Thank you."]
    assert corpus.column("author") == ("Greffière (Records)", "reader@example.org")
    assert corpus.column("sender") == ("clerk@example.org", "reader@example.org")
    assert corpus.column("date") == ("2024-03-04", "2024-03-05")


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2", "cp1250"])
def test_charsets_and_transfer_encodings(tmp_path, charset, transfer):
    made, body = message(1, ""), "Księga leży na półce. " * 6
    made.set_content(body, charset=charset, cte=transfer)
    assert texts(read_one(tmp_path, made)) == [body.strip()]


@pytest.mark.parametrize("label", [b"", b"; charset=us-ascii", b"; charset=unknown-8bit"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_missing_or_wrong_charset(tmp_path, label, encoding):
    body = "Le registre est déjà rangé près de la fenêtre, à côté des cartes."
    data = b"From: a@example.org\nContent-Type: text/plain%s\n\n%s" % (label, body.encode(encoding))
    assert texts(read_one(tmp_path, data)) == [body]


def test_one_alternative_is_read_and_no_attachment(tmp_path):
    made = message(1, "Plain words.")
    made.add_alternative("<p>Rich words.</p>", subtype="html")
    made.add_attachment("Attached words.", filename="notes.txt")
    made.add_attachment(b"\0\1", maintype="image", subtype="png")
    made.add_attachment(message(2, "Forwarded words."))
    content = read_one(tmp_path, made).texts[0].read()
    assert content.text == "Plain words."
    assert {"attachments", "forwarded or appended originals"} < set(content.removed)


@pytest.mark.parametrize(
    "rest",
    [
        '<div class="gmail_quote"><div>On Mon, 4 Mar 2024 at 10:00, Reader &lt;<a href="x">'
        "reader@example.org</a>&gt;\nwrote:<br></div><blockquote>Where?</blockquote></div>",
        '<div class="gmail_signature">Record office</div>',
        "<br>--&nbsp;<br>Record office",
        "<br>&gt; Where?<br>\n&gt; And when?",
        "<hr><div><b>From:</b> Reader<br>\n<b>Sent:</b> Monday<br><b>To:</b> List</div><p>Where?",
    ],
)
def test_html_loses_its_markup_quotations_and_signature(tmp_path, rest):
    made = message(1, "\n")
    html = f"<style>p {{color: red}}</style><div>In the <b>caf&eacute;</b>,\nupstairs.</div>{rest}"
    made.add_alternative(html, subtype="html")
    assert texts(read_one(tmp_path, made)) == ["In the café, upstairs."]


def test_flowed_lines_are_joined_within_words(tmp_path):
    head = b"From: a@example.org\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    assert texts(read_one(tmp_path, head + b"The led \nger is  \nhere.\n")) == [
        "The ledger is here."
    ]


def test_wordless_repeated_and_broken_messages_are_skipped_with_a_note(tmp_path):
    broken = message(5, "")
    broken.set_content(bytes(range(256)) * 4, "text", "plain")
    extra = [message(4, "> Only a quotation."), exchange()[0], broken]
    corpus = sn.read_corpus(saved(tmp_path / "list.mbox", exchange() + extra))
    assert texts(corpus) == BODIES
    for note, why, number in zip(
        corpus.remarks, ("no words", "came before", "cannot be read"), (4, 5, 6), strict=True
    ):
        assert why in note
        assert f"list.mbox, message {number}" in note


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("list.mbox", b"", "no message"),
        ("list.mbox", b"Just some words.", "no mail headers"),
        ("one.eml", b"From: a@example.org\n\n> Quoted.", "no words"),
        ("list.mbox.gz", b"not packed", "list.mbox.gz"),
        ("list.mbox.gz", gzip.compress(b"From a 1:00\nFrom: a\n\nWords.")[:-12], "damaged"),
    ],
)
def test_a_file_with_nothing_to_read_is_named(tmp_path, name, data, complaint):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(sn.InputError, match=complaint):
        sn.read_corpus(tmp_path / name)


def test_threads_follow_references_and_else_subjects(tmp_path):
    messages = [
        message(1, "One.", subject="Help"),
        message(2, "Two.", subject="Help"),
        message(3, "> One.", subject="Re: Help", In_Reply_To="<1@example.org>"),
        message(4, "Four.", subject="Maps (was: Help)", References="<3@example.org>"),
        message(5, "Five.", subject="Re: Lost", References="<gone@example.org>"),
        message(6, "Six.", subject="Found", References="<gone@example.org> <also@example.org>"),
        message(7, "Seven.", subject="AW: [records] Re: lost"),
    ]
    corpus = sn.read_corpus(saved(tmp_path / "list.mbox", messages))
    assert corpus.column("thread") == ("Help", "Help (2)", "Help", "Lost", "Lost", "Lost")


def test_one_person_is_one_author_and_two_are_two(tmp_path):
    expected = {
        "Head Archivist <head@example.org>": "Head Archivist",
        "head@example.org": "Head Archivist",
        '"Archivist, Head" <home@example.org>': "Head Archivist",
        "Head Archivist via Records <list@example.org>": "Head Archivist",
        "Night Porter via Records <list@example.org>": "Night Porter",
        "Clerk <north@example.org>": "Clerk <north@example.org>",
        "Clerk <south@example.org>": "Clerk <south@example.org>",
    }
    messages = [message(at, "Noted.", sender) for at, sender in enumerate(expected)]
    corpus = sn.read_corpus(saved(tmp_path / "list.mbox", messages))
    assert corpus.column("author") == tuple(expected.values())


def test_an_unmarked_signature_goes_once_it_recurs_but_a_repeated_remark_stays(tmp_path):
    bodies = [f"Box {number} has been counted and put back.\n\nAll is well." for number in range(3)]
    signed = [message(at, f"{b}\n\nRecord office\nHigh Street") for at, b in enumerate(bodies)]
    path = saved(tmp_path / "list.mbox", signed)
    assert texts(sn.read_corpus(path)) == bodies
    assert texts(sn.read_corpus(path, keep_parts="signatures"))[0].endswith("High Street")


def test_names_are_distinct_without_ids_or_dates(tmp_path):
    (path := tmp_path / "list.mbox").write_text(
        "".join(f"From nobody\nFrom: a@example.org\n\nWords {n}.\n\n" for n in range(2000))
    )
    assert len(set(sn.read_corpus(path).names)) == 2000


def test_a_large_mailbox_is_read_lazily_in_blocks_to_the_same_texts(tmp_path, monkeypatch):
    bodies = list(planted_messages(40, 0))
    path = write_mailbox(tmp_path / "list.mbox", bodies)
    held = sn.read_corpus(path)
    monkeypatch.setattr(reader, "_HELD_CHARACTERS", 0)
    monkeypatch.setattr(boxes, "_BLOCK", 101)
    lazy = sn.read_corpus(path)
    assert bodies[0].encode() not in pickle.dumps(lazy.texts)
    for corpus in (held, lazy):
        assert [text.read().text for text in pickle.loads(pickle.dumps(corpus.texts))] == bodies


@given(st.data())
def test_a_damaged_message_is_read_or_refused_but_never_a_crash(data):
    made = exchange()[1]
    made.add_alternative("<p>Rich <br>words.</p>", subtype="html", cte="base64")
    made.set_boundary("part")
    whole = bytes(made)
    start = data.draw(st.integers(0, len(whole)))
    damaged = whole[:start] + data.draw(st.binary(max_size=6)) + whole[start + 3 :]
    try:
        assert "mail headers" in reader._read(damaged, ())[1].removed
    except sn.InputError as error:
        assert "\n" not in str(error)


def test_network_reads_mail_by_message_and_by_sender(cli, tmp_path, read_csv):
    path = write_mailbox(tmp_path / "list.mbox", planted_messages(60, 0))
    options = ("--mfw", "50", "--no-figures")
    done = cli("network", path, *options, "-o", "messages")
    assert done.status == 0, done.err
    assert "quoted text" in done.out
    nodes = read_csv(tmp_path / "messages" / "nodes.csv")
    assert len(nodes) == 60
    assert (nodes[7]["author"], nodes[7]["subject"]) == ("member7@example.org", "Thread 1")
    assert cli("network", path, *options, "--pool-by", "author", "-o", "senders").status == 0
    assert len(read_csv(tmp_path / "senders" / "nodes.csv")) == 20
