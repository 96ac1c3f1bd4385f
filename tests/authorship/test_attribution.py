import math

import numpy as np
import pytest

import stylonet as sn
from stylonet.authorship.settings import METHODS

QUICK = {"mfw": 300}


def test_candidates_are_accepted_and_outsiders_are_not(known, write):
    asked = {f"{author:02}": write(author, 9, 2000) for author in range(72)}
    verdicts = sn.attribute(known, asked, **QUICK).verdicts
    own, outsiders = verdicts[:12], verdicts[12:]
    assert [each.candidates[0] for each in own] == [f"A{at:02}" for at in range(12)]
    assert all(each.accepted and each.confidences[0] > 0.7 for each in own)
    assert sum(each.accepted for each in outsiders) <= 6
    assert np.mean([each.confidences[0] for each in outsiders]) < 0.2
    for each in verdicts:
        assert list(each.leads) == sorted(each.leads, reverse=True)
        assert sum(each.probabilities) == pytest.approx(1)
        assert sum(each.confidences) <= 1 + 1e-9


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_a_planted_author(few, write, method):
    [verdict] = sn.attribute(few, {"q": write(2, 9)}, method=method, mfw=100).verdicts
    assert verdict.candidates[0] == "A02"
    assert verdict.calibration.error_rate < 0.2
    assert verdict.evidence[0].weight > 0


@pytest.mark.parametrize(
    "options",
    [
        {"features": "chars", "ngram": 3},
        {"ngram": 2},
        {"culling": 100},
        {"distance": "eder"},
        {"method": "knn", "distance": "minmax", "neighbors": 2},
    ],
)
def test_feature_options_find_a_planted_author(few, write, options):
    result = sn.attribute(few, {"q": write(1, 9)}, **QUICK, **options)
    assert result["q"].candidates[0] == "A01"


def test_stop_words_leave_the_evidence_with_their_pairs(few, write):
    asked = {"q": write(1, 9)}
    used = {word for item in sn.attribute(few, asked)["q"].evidence for word in item.word.split()}
    stopped = sorted(filter(str.isalpha, used))
    evidence = sn.attribute(few, asked, stop_words=stopped)["q"].evidence
    assert evidence and not {word for item in evidence for word in item.word.split()} & set(stopped)


@pytest.mark.parametrize("method", ["whitened", "delta", "nsc"])
def test_other_questioned_texts_change_nothing(few, write, method):
    alone = {"q": write(0, 9, 2000)}
    flood = {f"x{at}": "novel words. " * 3000 + write(3, at) for at in range(5)}
    first, second = (
        sn.attribute(few, asked, method=method, **QUICK)["q"] for asked in (alone, alone | flood)
    )
    assert first.calibration == second.calibration
    assert first.leads == pytest.approx(second.leads, rel=1e-5)
    assert [item.word for item in first.evidence] == [item.word for item in second.evidence]


def test_a_questioned_text_is_taken_out_of_the_known_ones(few):
    asked = {"A01_0": few["A01_0"]}
    with_it = sn.attribute(few, asked, **QUICK)
    without = sn.attribute({name: few[name] for name in few if name != "A01_0"}, asked, **QUICK)
    assert with_it["A01_0"].leads == pytest.approx(without["A01_0"].leads)
    assert "Left out of the known texts" in with_it.notes[0]
    with pytest.raises(sn.InputError, match="use evaluate"):
        sn.attribute(few, few)


@pytest.mark.parametrize("features", [{}, {"features": "chars", "ngram": 3}])
@pytest.mark.parametrize("copied", [["A00_0"], ["A03_2"], ["A00_2", "A01_0", "A02_1"]])
def test_a_copy_under_another_name_is_no_evidence_for_itself(few, copied, features):
    asked = {f"letter {at}": few[name].replace(". ", ".\r\n") for at, name in enumerate(copied)}
    rest = {name: text for name, text in few.items() if name not in copied}
    with_it, without = (sn.attribute(each, asked, **QUICK, **features) for each in (few, rest))
    assert with_it.candidates.equals(without.candidates)
    assert with_it.notes[0].endswith(f"questioned: {', '.join(copied)}.")
    assert with_it.notes[1:] == without.notes


def test_trials_have_the_questioned_length_and_a_short_text_is_not_accepted(known, write):
    result = sn.attribute(known, {str(n): write(3, 9, n) for n in (1, 150, 520, 2000)}, **QUICK)
    assert [result[n].calibration.length for n in ("1", "150", "520", "2000")] == [0, 0, 500, 2000]
    assert not result["1"].accepted and not result["150"].accepted
    assert math.isnan(result["150"].confidences[0])
    assert any("Too short" in note for note in result.notes)


@pytest.mark.parametrize("sizes", [(6000, 6000), (1500, 80_000), (60_000, 2500)])
def test_two_candidates_with_one_text_each_in_any_amounts(write, sizes):
    known = {f"A{at}_only": write(at, 0, size) for at, size in enumerate(sizes)}
    asked = {f"{at}{work}": write(at, work, 2000) for at in (0, 1, 5) for work in (1, 2, 3)}
    result = sn.attribute(known, asked)
    assert [each.candidates[0] for each in result.verdicts[:6]] == ["A0"] * 3 + ["A1"] * 3
    assert not any(each.accepted for each in result.verdicts[6:])
    assert "2 candidates" in result.notes[0] and "one known work" in result.notes[1]


def test_known_texts_too_short_for_trials_accept_nothing(write):
    result = sn.attribute({f"A{at}": write(at, 0, 300) for at in range(3)}, {"q": write(1, 1)})
    assert result["q"].candidates[0] == "A1" and not result["q"].accepted
    assert "too short to test" in result.notes[0]


def test_many_short_known_texts_are_joined(write):
    known = {f"A{at}_{n:03}": write(at, n, 40) for at in range(3) for n in range(150)}
    verdict = sn.attribute(known, {"q": write(2, 999, 1000)}, **QUICK)["q"]
    assert verdict.candidates[0] == "A2" and verdict.calibration.length == 1000


def test_identical_candidates_are_not_told_apart(write):
    known = {f"{name}_{work}": write(0, work) for name in "AB" for work in range(3)}
    verdict = sn.attribute(known, {"q": write(0, 9)}, **QUICK)["q"]
    assert not verdict.accepted and verdict.probabilities[0] < 0.7


def test_a_text_in_another_language_is_not_accepted(few):
    assert not sn.attribute(few, {"q": "Zupełnie inne słowa, inny język. " * 400})["q"].accepted


def test_a_text_without_punctuation_is_judged_by_its_words(few, write):
    bare = {"q": write(1, 9).replace(",", "").replace(".", "")}
    result = sn.attribute(few, bare | {"other": write(2, 9)}, **QUICK)
    assert result["q"].leads == sn.attribute(few, bare, punctuation=False, **QUICK)["q"].leads
    assert any("words alone" in note for note in result.notes)


def test_evidence_gives_the_rates_that_a_reader_would_count(few, write):
    marked = {name: t + " whilst" * 40 * name.startswith("A01") for name, t in few.items()}
    text = write(1, 9, 1980) + " whilst" * 20
    item = next(
        each for each in sn.attribute(marked, {"q": text})["q"].evidence if each.word == "whilst"
    )
    assert item.weight > 0
    assert item[2:] == pytest.approx((10, 40 / 4.04, 0), rel=1e-3)


def test_threads_do_not_change_the_result(few, write, monkeypatch):
    found = []
    for threads in ("1", "3"):
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        found.append(sn.attribute(few, {"q": write(1, 9)}, **QUICK)["q"].leads)
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("known", "asked", "options", "message"),
    [
        ({"A_1": "a b " * 99, "A_2": "b c " * 99}, {"q": "a"}, {}, "at least 2 authors"),
        ({"A_1": "a b " * 99, "B_1": "b c"}, {"q": "a"}, {}, "under 100 known words: B"),
        ({"A_1": "a b " * 99, "B_1": "b c " * 99}, {"q": "123"}, {}, "no words in q"),
        ({}, {}, {"method": "svm", "distance": "eder"}, "does not go with"),
    ],
)
def test_what_cannot_be_done_is_explained(known, asked, options, message):
    with pytest.raises(sn.InputError, match=message):
        sn.attribute(known, asked, **options)


@pytest.mark.parametrize("method", [None, "imposters"])
def test_verification_accepts_only_the_named_author(known, write, method):
    asked = {"his": write(4, 9), "rival": write(5, 9), "stranger": write(40, 9)}
    result = sn.verify(known, asked, author="a04", method=method, iterations=20, **QUICK)
    assert result.accepted == (True, False, False)
    assert result.scores[0] > 0.9 and result.scores[1] < 0.1
    assert set(result.evidence.candidate) == {"A04"}


def test_verification_needs_a_known_author(few):
    with pytest.raises(sn.InputError, match="Name the candidate"):
        sn.verify(few, {"q": "a"})
    with pytest.raises(sn.InputError, match="Did you mean A01"):
        sn.verify(few, {"q": "a"}, author="A01x")


@pytest.mark.parametrize("authors", ["Hamilton|Madison|Jay", "Hamilton|Madison"])
def test_the_disputed_federalist_papers_go_to_madison(corpus_folder, authors):
    papers = sn.read_corpus(corpus_folder("federalist"))
    known, asked = (
        sn.read_corpus(papers, where=f"author={each}") for each in (authors, "Disputed")
    )
    assert sn.attribute(known, asked).to_frame().candidate.tolist() == ["Madison"] * 12


def test_clara_vaughan_goes_to_blackmore_or_to_nobody(corpus_folder):
    novels = corpus_folder("english100")
    with_him, without = (
        sn.attribute(sn.read_corpus(novels, where=where), novels / "Anon_Clara_1864.txt").verdicts[
            0
        ]
        for where in ("author!=Anon", "author!=Anon|Blackmore")
    )
    assert with_him.candidates[0] == "Blackmore" and with_him.accepted
    assert not without.accepted


@pytest.mark.parametrize("features", [{}, {"ngram": 2}, {"features": "chars", "ngram": 3}])
def test_a_pool_loses_the_questioned_text_that_it_holds(few, features):
    asked = {"letter": few["A01_1"], "last": few["A03_2"], "first": few["A00_0"]}
    rest = {name: text for name, text in few.items() if text not in asked.values()}
    pools = (sn.read_corpus(each, pool_by="author") for each in (few, rest))
    with_it, without = (sn.attribute(each, asked, **QUICK, **features) for each in pools)
    assert with_it.notes[1].endswith("questioned: part of A00, part of A01, part of A03.")
    for name in asked:  # a few n-grams at each join differ
        assert with_it[name].leads == pytest.approx(without[name].leads, abs=0.3 * bool(features))


@pytest.mark.parametrize("level", [1, 5, 20])
def test_no_more_outsiders_pass_the_trials_than_was_asked(addresses, write, level):
    asked = {str(n): write(0, 0, n) for n in (500, 1000, 2000, 3000)}
    for verdict in sn.attribute(addresses, asked, false_acceptance=level).verdicts:
        assert verdict.calibration.outsiders_accepted <= level / 100
