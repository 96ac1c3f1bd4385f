import numpy as np
import pandas as pd
import pytest

import stylonet as sn

QUICK = {"permutations": 99}
FRAMES = "--by", "party", "--within", "topic", "--sides", "Left,Right"


def test_the_command_reports_frames_and_reruns_to_the_byte(cli, debate, tmp_path, monkeypatch):
    debate.to_csv("turns.csv", index=False)
    done = cli("similarity", "turns.csv", *FRAMES, "-o", "one")
    assert "Press leans to Left on borders; to Right on tax; to no clear side on sport" in done.out
    assert (tmp_path / "one/similarity.csv").read_text().startswith("a,b,cosine,")
    monkeypatch.setattr("stylonet._core.workers.thread_count", lambda: 3)
    assert cli("rerun", "one", "-o", "two").status == 0
    for name in ("similarity.csv", "words.csv", "topics.csv", "leanings.csv", "leanings.svg"):
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Say with --by"),
        ("--by prty", "Did you mean party?"),
        ("--by party --where party=Left", "needs two groups"),
        ("--by author", "the limit is 100"),
        ("--by party --sides Left", "--sides needs two groups"),
        ("--by party --sides Left,Rigth", "Did you mean Right?"),
        ("--by party --sides Left,left", "twice"),
        ("--by party --order Centre", "--order names 'Centre'"),
        ("--by party,topic --sides Left,Right", "one --by column"),
        ("--by party --within Party", "another column"),
        ("--by party --unit person", "no column 'person'"),
    ],
)
def test_a_mistake_gets_one_line(cli, debate, options, message):
    debate.to_csv("turns.csv", index=False)
    done = cli("similarity", "turns.csv", *options.split())
    assert done.status and message in done.err and done.err.count("\n") == 1


def test_labels_as_people_type_them_give_the_clean_result(debate):
    typed = debate.copy()
    typed.loc[::7, "party"] = typed.party.str.upper()
    typed.loc[::11, "party"] = typed.party.str.lower() + " "
    clean, found = (sn.similarity(each, by="party", **QUICK) for each in (debate, typed))
    pd.testing.assert_frame_equal(found.pairs, clean.pairs)


def test_groups_come_in_their_order(talk):
    frame = talk(school=["13 to 16", "9 to 12", "under 9"] * 5, score=[10, -1, 2] * 5)

    def labels(**options):
        return sn.similarity(frame, **QUICK | options).comparison().labels

    assert labels(by="score") == ("-1", "2", "10")
    assert labels(by="school", order="Under 9") == ("under 9", "9 to 12", "13 to 16")


def test_empty_answers_and_missing_labels_are_left_out_and_named(talk):
    frame = talk(party=["A", "B", None] * 6)
    frame.loc[0, "text"] = "42 ..."
    result = sn.similarity(frame, by="party", **QUICK)
    assert result.comparison().n_texts == [5, 6]
    assert "no word that counts: 00000" in " ".join(result.notes)
    assert "lack of a party: 00002" in " ".join(result.notes)


def test_speakers_are_the_units_where_groups_are_made_of_them(talk):
    turns = np.arange(120)
    frame = talk(speaker=turns // 6, party=turns // 60, day=turns % 2, star=turns // 30)

    def units(**options):
        return sn.similarity(frame, **QUICK | options).columns.units[0]

    assert units(by="party") == 20
    assert units(by="party", unit="name") == units(by="day") == units(by="speaker", bins=0) == 120
    assert units(by="party", unit="star") == 4


def test_one_text_for_each_group_gives_the_nearer_side_in_the_table_only(cli, debate, read_csv):
    debate.groupby(["party", "topic"]).text.agg(" ".join).to_csv("pooled.csv")
    done = cli("similarity", "pooled.csv", *FRAMES, "-o", "out")
    assert "too few texts to tell where Press leans on borders" in done.out
    assert (
        "too few texts to tell"
        in cli(*["similarity", "pooled.csv", "--by", "party", "--where", "topic=tax"]).out
    )
    assert {r["topic"]: r["nearer"] for r in read_csv("out/leanings.csv")}["tax"] == "Right"


def test_names_stay_text_in_tables_and_figures(cli, talk, tmp_path):
    names = ["=SUM(A1)", "$x^{2$", "_under<b>"]
    talk(party=names * 8, topic=["$\\bad$"] * 12 + ["b"] * 12).to_csv("odd.csv", index=False)
    assert (
        cli(*["similarity", "odd.csv", "--by", "party", "--within", "topic", "-o", "out"]).status
        == 0
    )
    assert "'=SUM(A1)" in (tmp_path / "out/similarity.csv").read_text()
    assert "$x^{2$" in (tmp_path / "out/similarity.svg").read_text()


def test_groups_that_say_the_same_or_share_nothing_can_be_drawn(recwarn):
    for texts, cosine in ((["a b"] * 6, 1), (["a", "b"] * 3, 0)):
        result = sn.similarity(pd.DataFrame({"text": texts, "side": [1, 2] * 3}), by="side")
        assert result.pairs.cosine[0] == pytest.approx(cosine)
        assert result.pairs.p[0] == pytest.approx(1 if cosine else 0.1, abs=0.03)
        for plot in result._plots().values():
            plot().figure.canvas.draw()
    assert not recwarn.list


def test_of_many_groups_the_clearest_are_shown_and_the_rest_named(cli):
    rng = np.random.default_rng(0)
    shares = {"left": 0.1, "right": 0.9, "zealot": 0.9} | dict.fromkeys("abcdefg", 0.5)
    rows = [
        {"text": " ".join(rng.choice(["up", "down"], 30, p=[p, 1 - p])), "side": side, "topic": "t"}
        for side, p in shares.items()
        for _ in range(12)
    ]
    pd.DataFrame(rows).to_csv("many.csv", index=False)
    options = "--by", "side", "--sides", "left,right", "--no-figures"
    said = cli("similarity", "many.csv", *options).out
    assert "zealot leans to right" in said and "See leanings.csv for" in said
    result = sn.similarity("many.csv", by="side", within="topic", sides="left,right", **QUICK)
    assert "left and zealot" in [ax.get_title("left") for ax in result.plot("topics").axes]
    assert len({ax.get_xlim() for ax in result.plot("leanings").axes}) == 1


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"by": "party", "within": "topic"}, ["similarity", "words", "topics", "leanings"]),
        ({"by": "party,topic"}, ["similarity_2", "columns"]),
    ],
)
def test_a_result_saves_draws_and_describes_itself(check_result, debate, options, figures):
    debate.to_csv("turns.csv", index=False)
    flags = [f"--{name}={value}" for name, value in options.items()]
    check_result(
        sn.similarity("turns.csv", **options), ["similarity", "turns.csv", *flags], figures
    )
