import random

import pytest

import stylonet as sn
from stylonet.text.quotations import Concordance
from stylonet.text.sentences import split_in_sentences
from stylonet.text.tokenizer import Tokenizer

SAME = {
    "Diſtreſs beﬁts a baﬄed ſtaﬀ": "distress befits a baffled staff",
    "Ĳzer oꝛdo ｗｉｄｅ 𝐛𝐨𝐥𝐝": "ijzer ordo wide bold",
    "Muͤhle ſchoͤn": "mühle schön",
    "ϐίοϲ ϑεόϲ ϲοφόϲ ΛΟΓΟϹ": "βίος θεός σοφός λογος",
    "δ’ δ' δʼ δ᾽ δ᾿ δ\u0313 δ\u0315 δʹ παρ\u0313 ἐμοί": "δ δ δ δ δ δ δ δ παρ ἐμοί",
    "α\u0313λλα\u0301": "ἀλλά",
    "بـــاب ﺑﺎﺏ ﻻ ـــ": "باب باب لا",
    "sen[at]us cons(ul) fil<i>us (re)fecit ded{d}it": "senatus consul filius refecit deddit",
    "leg[io pri]ma Aug(ust)[i] vi⟨c⟩it ⟦Ge⟧ta λό[γ]ος": "legio prima augusti vicit geta λόγος",
    "ΚΟΣ[Μ]ΟΣ": "κοσμος",
    "mill[Footnote: old] 401(k)s he(so they say)left": "mill footnote old k s he so they say left",
    "one<br>two a<i>b</i> (plain) [words]": "one br two a i b i plain words",
}


@pytest.mark.parametrize("printed", SAME)
def test_typography_never_counts(printed):
    assert Tokenizer().words(printed) == SAME[printed].split()


def test_every_mark_of_elision_is_one_punctuation_mark():
    marked = Tokenizer(punctuation=True)
    assert {tuple(marked.words(f"ἀλλ{mark} οὐ")) for mark in "'’ʼ᾽᾿\u0313"} == {("ἀλλ", "'", "οὐ")}


def test_keeping_the_spelling_counts_as_stylo_does():
    counts = sn.count_words({"a": "ſo ﬁne sen[at]us"}, spelling="keep")
    assert set(counts.words) == {"ſo", "ﬁne", "sen", "at", "us"}


def test_long_s_is_judged_text_by_text():
    modern = "so " * 200 + "ſo"
    assert Tokenizer().words(modern)[-1] == "ſo"
    assert split_in_sentences([modern, "ſo"], Tokenizer()).tokens.words()[-2:] == ["ſo", "so"]


def test_quotations_are_true_to_the_text():
    tokens = Tokenizer().locate("An oﬃcer ſaw the cons(ul) paſs, aﬂame.")
    (found,) = Concordance(tokens).quotations("consul pass")
    assert (found.before, found.match, found.after) == (
        "An oﬃcer ſaw the ",
        "cons(ul) paſs",
        ", aﬂame",
    )


@pytest.mark.parametrize("punctuation", [False, True])
def test_a_text_is_split_alike_whatever_is_beside_it(punctuation):
    tokenizer, chance = Tokenizer(punctuation=punctuation), random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices("abAſﬃ[]()<> 1.文ϲδ\u0313", k=12))
        ((tokens, bounds),) = tokenizer.split_together([text, "a[b]c"])
        assert tokens.words()[: bounds[1]] == tokenizer.words(text), text
