import json
import pickle
import random
import shutil

import pytest

from stylonet import InputError, count_words, read_corpus, scale
from stylonet.corpus.parliaments import parlamint, shelf

TEI = 'xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude"'
PERSONS = f"""<listPerson {TEI}>
<person xml:id="a"><persName><forename>Ada</forename><surname>Ash</surname></persName>
  <sex value="F"/><affiliation role="member" ref="#party.red" to="2020-03"/>
  <affiliation role="member" ref="#party.blue" from="2020-04-01"/></person>
<person xml:id="b"><persName><forename>Bo</forename><surname>Birch</surname></persName>
  <affiliation role="member" ref="#party.red"/><affiliation role="member" ref="#group.left"/>
  </person>
<person xml:id="c"><persName><forename>Bo</forename><surname>Birch</surname></persName></person>
</listPerson>"""
PARTIES = f"""<listOrg {TEI}>
<org xml:id="party.red" role="politicalParty"><orgName full="abb">Red</orgName></org>
<org xml:id="party.blue" role="politicalParty"><orgName full="yes">The Blues</orgName></org>
<org xml:id="group.left" role="parliamentaryGroup"><orgName full="abb">Left</orgName></org>
</listOrg>"""
MARCH, APRIL = "ParlaMint-XX_2020-03-31", "ParlaMint-XX_2020-04-01"


def sitting(name, *debates):
    """Each debate is a list of (who, role, markup)."""
    numbers = iter(range(1, 1000))
    body = "".join(
        "<div><head>Budget</head>"
        + "".join(
            f'<u xml:id="{name}.u{next(numbers)}" who="#{who}" ana="#{role} topic:tax">{said}</u>'
            for who, role, said in debate
        )
        + "</div>"
        for debate in debates
    )
    return f"<TEI {TEI}><teiHeader/><text><body>{body}</body></text></TEI>"


def root(*hrefs):
    includes = "".join(f'<xi:include href="{href}"/>' for href in hrefs)
    return f"<teiCorpus {TEI}><teiHeader/>{includes}</teiCorpus>"


LISTS = {"ParlaMint-XX-listPerson.xml": PERSONS, "ParlaMint-XX-listOrg.xml": PARTIES}
SITTINGS = {
    f"2020/{MARCH}.xml": sitting(
        MARCH,
        [("c", "chair", "<seg>Order</seg>"), ("a", "regular", "<seg>one</seg><seg>two</seg>")],
        [("b", "regular", "<seg>up<kinesic><desc>Applause</desc></kinesic>down</seg>")],
    ),
    f"2020/{APRIL}.xml": sitting(
        APRIL, [("a", "regular", "<seg>three</seg>"), ("b", "guest", "<note>Inaudible</note>")]
    ),
}
RELEASE = {
    **LISTS,
    **SITTINGS,
    "ParlaMint-XX.xml": root(*LISTS, *SITTINGS, "2019/ParlaMint-XX_2019-01-01.xml"),
    "00README.txt": "About this release",
    "Schema/ParlaMint.odd.xml": "<TEI><text>A schema</text></TEI>",
}


def words(corpus):
    return [" ".join(corpus.read(at).split()) for at in range(len(corpus))]


@pytest.mark.parametrize("given", ["folder", "zip", "root"])
def test_a_release_gives_each_speech_with_its_speaker_on_that_day(put, tmp_path, given):
    folder = put(RELEASE)
    archive = shutil.make_archive(tmp_path / "release", "zip", tmp_path, "texts")
    corpus = read_corpus(
        {"folder": folder, "zip": archive, "root": folder / "ParlaMint-XX.xml"}[given]
    )
    assert words(corpus) == ["Order", "one two", "up down", "three"]
    assert corpus.column("speaker") == ("Birch, Bo (1)", "Ash, Ada", "Birch, Bo (2)", "Ash, Ada")
    assert corpus.column("party") == (None, "Red", "Left", "blue")
    assert corpus.column("role") == ("chair", "regular", "regular", "regular")
    assert corpus.column("date") == ("2020-03-31",) * 3 + ("2020-04-01",)
    assert corpus.column("debate")[1:3] == ("2020-03-31 Budget (1)", "2020-03-31 Budget (2)")
    notes = "\n".join(corpus.notes)
    assert "names 1 sitting that cannot be found: ParlaMint-XX_2019-01-01.xml." in notes
    assert f"1 speech with no words: {APRIL}.u2." in notes
    assert f"comments from {MARCH}.u3." in notes
    assert given == "zip" or folder / "2020" / f"{APRIL}.xml" in corpus.files


def test_comments_can_be_kept(put):
    assert "up Applause down" in words(read_corpus(put(RELEASE), keep_parts="notes"))


def test_includes_never_leave_the_corpus(put):
    outside = put({f"{APRIL}.xml": SITTINGS[f"2020/{APRIL}.xml"]}, "outside") / f"{APRIL}.xml"
    hrefs = (f"../outside/{APRIL}.xml", f"%2e%2e/outside/{APRIL}.xml", outside, outside.as_uri())
    inside = f"2020/{MARCH}.xml"
    folder = put({inside: SITTINGS[inside], "ParlaMint-XX.xml": root(inside, *hrefs)})
    for source in (folder, folder / "ParlaMint-XX.xml"):
        corpus = read_corpus(source)
        assert set(corpus.column("sitting")) == {MARCH}
    assert "Did not read 4 files named outside" in corpus.notes[0]


def test_missing_and_damaged_parts_are_named(put):
    notes = "\n".join(read_corpus(put(SITTINGS, "a")).notes)
    assert "-listPerson.xml) has the name and party of 3 speakers" in notes
    folder = put({**SITTINGS, "ParlaMint-XX-listPerson.xml": PERSONS}, "b")
    assert "-listOrg.xml) has 3 organisations" in "\n".join(read_corpus(folder).notes)
    for name in (f"2020/{APRIL}.xml", "ParlaMint-XX-listOrg.xml"):
        with pytest.raises(InputError, match=f"{name[-18:]}: it is not well-formed"):
            read_corpus(put({**RELEASE, name: RELEASE[name][:-9]}))
    with pytest.raises(InputError, match=r"no speech to read.*3 sittings that cannot be found"):
        read_corpus(put({"ParlaMint-XX.xml": RELEASE["ParlaMint-XX.xml"]}, "c"))


def test_each_sitting_is_parsed_once_and_a_corpus_can_be_pickled(put, monkeypatch):
    parsed, parse = [], parlamint.parse_xml
    monkeypatch.setattr(parlamint, "parse_xml", lambda *a: parsed.append(a) or parse(*a))
    monkeypatch.setattr(shelf, "_MEMORY", 50)
    corpus = read_corpus(put(RELEASE), pool_by="speaker_id")
    assert words(corpus) == words(pickle.loads(pickle.dumps(corpus)))
    assert words(corpus) == ["one two three", "up down", "Order"]
    assert len(parsed) == 5


HEADER = "ID\tDate\tSpeaker_role\tSpeaker_party\tSpeaker_ID\tSpeaker_name\n"
TABLE = (
    f"{HEADER}{MARCH}.u1\t2020-03-31\tChairperson\t-\tc\tCedar, Cy\n"
    f"{MARCH}.u2\t2020-03-31\tRegular\tRed\ta\tAsh, Ada\n"
)
LINES = f"{MARCH}.u1\tOrder\n{MARCH}.u2\tone [[Noise [left] ]] two\n"


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_text_comes_with_its_tables(put, encoding, end):
    files = {
        f"{MARCH}.txt": LINES,
        f"{MARCH}-meta-en.tsv": TABLE,
        f"{MARCH}-meta.tsv": TABLE.replace("Chairperson", "Voorzitter"),
    }
    corpus = read_corpus(put({k: v.replace("\n", end).encode(encoding) for k, v in files.items()}))
    assert words(corpus) == ["Order", "one two"]
    assert corpus.column("role") == ("chair", "regular")
    assert corpus.column("party") == (None, "Red")
    assert corpus.column("author") == ("Cedar, Cy", "Ash, Ada")


def test_text_and_tables_that_do_not_match_are_named(put):
    table = TABLE.replace(".u2", ".u9").replace("Chairperson", "Voorzitter")
    files = {f"{MARCH}.txt": LINES, f"{MARCH}-meta.tsv": table, f"{APRIL}.txt": "x.u1\tthree"}
    notes = "\n".join(read_corpus(put({**files, "ParlaMint-XX_2020-05-01-meta.tsv": TABLE})).notes)
    assert f"who spoke {MARCH}.u2, all of {APRIL}.txt." in notes
    assert f"no speech for ParlaMint-XX_2020-05-01-meta.tsv, {MARCH}.u9" in notes
    assert "among the roles Voorzitter" in notes
    with pytest.raises(InputError, match="line 3 does not start"):
        read_corpus(put({f"{MARCH}.txt": LINES + "a broken line"}))


def test_a_sitting_in_several_forms_is_read_once(put):
    translated = SITTINGS[f"2020/{MARCH}.xml"].replace("one", "uno")
    others = {f"{MARCH}.txt": LINES, "ParlaMint-XX-es_2020-05-05.xml": translated}
    corpus = read_corpus(put({**RELEASE, **others}))
    assert words(corpus) == ["Order", "one two", "up down", "three"]
    assert any("2 files of sittings in another form" in note for note in corpus.notes)


def test_annotated_forms_give_the_running_text_and_its_layers(put):
    rows = [("Mills", "mill", "NOUN"), ("turned", "turn", "VERB"), (".", ".", "PUNCT")]
    marked = "".join(
        f'<w lemma="{lemma}" pos="X" msd="UPosTag={tag}|A=B">{form}</w>\n'
        for form, lemma, tag in rows
    )
    markup = f"<seg><s>{marked}<linkGrp/></s><vocal><desc>Noise</desc></vocal></seg>"
    lines = "".join(
        f"{at}\t{form}\t{lemma}\t{tag}\tX\t_\t0\troot\t_\t{'SpaceAfter=No' if at == 2 else '_'}\n"
        for at, (form, lemma, tag) in enumerate(rows, 1)
    )
    tei = sitting(MARCH, [("c", "chair", markup), ("a", "regular", markup)])
    conllu = "".join(f"# newdoc id = {MARCH}.u{n}\n{lines}\n" for n in (1, 2))
    for folder in (
        put({**LISTS, f"{MARCH}.ana.xml": tei}, "tei"),
        put({f"{MARCH}.conllu": conllu, f"{MARCH}-meta.tsv": TABLE}, "conllu"),
    ):
        corpus = read_corpus(folder)
        assert words(corpus) == ["Mills turned."] * 2
        assert corpus.column("party") == (None, "Red")
        layers = corpus.texts[1].read().annotation
        assert layers.lemmas.split() == ["mill", "turn", "."]
        assert layers.tags.split() == ["NOUN", "VERB", "PUNCT"]
    with pytest.raises(InputError, match=r"conllu: in speech .*u2: line"):
        read_corpus(put({f"{MARCH}.conllu": conllu[:-20]}, "conllu"))


def test_prose_with_such_a_name_is_one_text(put):
    assert read_corpus(put({f"{MARCH}.txt": "The sitting opened."})).names == (MARCH,)


def said(person, name, markup):
    return f'<speech person_id="{person}" speakername="{name}">{markup}</speech>'


def test_hansard_gives_speeches_from_the_latest_version(put):
    body = (
        "<major-heading>Health</major-heading><minor-heading>Beds</minor-heading>"
        '<speech nospeaker="true"><p>The Minister was asked</p></speech>'
        + said("p1", "Ada Ash", "<p>my <phrase>hon</phrase>ey</p><p>bee [Interruption.]</p>")
        + said("p2", "Bo Birch", "<p>Thank you.</p>")
        + "<minor-heading>Nurses</minor-heading>"
        + '<speech speakerid="m1" speakername="Ada Ash"><p>I quote</p><p class="indent">No</p>'
        + '<p class="italic">Question put.</p></speech>'
        + said("p2", "Bo Birch", "<p>Order. Sit down.</p>")
        + said("p3", "Cy Cedar", "<p>I call on the Minister.</p>")
    )
    terms = [
        {"id": "m1", "person_id": "p1", "on_behalf_of_id": "red", "end_date": "2020-12-31"},
        {"id": "m2", "person_id": "p1", "on_behalf_of_id": "blue", "start_date": "2021"},
        {"id": "uk.org.publicwhip/member/3", "redirect": "m2"},
    ]
    people = {"memberships": terms, "organizations": [{"id": "blue", "name": "Blue"}]}
    files = {
        "debates2021-01-05a.xml": f'<publicwhip latest="no">{body}</publicwhip>',
        "debates2021-01-05b.xml": f'<publicwhip latest="yes">{body}</publicwhip>',
        "people.json": json.dumps(people),
    }
    corpus = read_corpus(put(files))
    assert words(corpus)[:3] == ["my honey bee", "Thank you.", "I quote"]
    assert corpus.column("role") == ("regular", "chair", "regular", "chair", "regular")
    assert corpus.column("party") == ("Blue", None, "Blue", None, None)
    assert corpus.column("speaker")[:3] == ("Ada Ash", "Bo Birch", "Ada Ash")
    assert corpus.column("debate")[1:3] == ("2021-01-05 Health: Beds", "2021-01-05 Health: Nurses")
    kept = read_corpus(put(files), keep_parts="quotes,notes")
    assert words(kept)[2] == "I quote No Question put."
    with pytest.raises(InputError, match=r"people\.json: it is damaged"):
        read_corpus(put({"people.json": files["people.json"][:-5]}))


def test_the_chair_is_left_out_of_scaling_unless_kept(put):
    rng = random.Random(0)
    vocabulary = ["tax", "trade", "and", "the", "wages", "schools"]

    def speech(lean):
        return " ".join(rng.choices(vocabulary, [lean, lean, 5, 5, 10 - lean, 10 - lean], k=200))

    debate = [(who, "regular", speech(lean)) for who, lean in zip("abc", (1, 5, 9), strict=True)]
    folder = put({f"{MARCH}.xml": sitting(MARCH, [*debate, ("a", "chair", "order and the " * 9)])})
    for source in (folder, count_words(folder)):
        result = scale(source)
        assert f"{MARCH}.u4" not in set(result.positions["name"])
        assert any("1 text from the chair" in n and "keep" in n for n in result.notes)
        assert "1 text from the chair" in result.methods()
    assert len(scale(folder, keep_chair=True).positions) == 4
    with pytest.raises(InputError, match="pooled with others in a"):
        scale(read_corpus(folder, pool_by="speaker"))
    assert len(scale(read_corpus(folder, where="role!=chair", pool_by="speaker")).positions) == 3
    own = [{"text": text, "role": "chair"} for *_, text in debate]  # the user's own column
    assert len(scale(own).positions) == 3
