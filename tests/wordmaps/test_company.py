import numpy as np
import pytest

import stylonet as sn
from stylonet.wordmaps.company import _Deals

WORDS = np.array([f"{first}{second}ox" for first in "bdf" for second in "aeiu"])
QUICK = {"vocabulary": WORDS.tolist(), "by": "author", "simulations": 39, "bootstrap": 0}


def independent(seed, n_texts=6, n_sentences=100):
    """Each party has its own rates, and sentences differ in length; no word heeds another."""
    rng, texts = np.random.default_rng(seed), {}
    for party in "ab":
        rates = np.geomspace(0.5, 0.05, len(WORDS)) * rng.lognormal(0, 0.4, len(WORDS))
        for number in range(n_texts):
            said = rng.poisson(rates * rng.uniform(0.2, 2, (n_sentences, 1)))
            texts[f"{party}_{number}"] = " ".join(
                f"So {' '.join(rng.permutation(WORDS.repeat(row)))}." for row in said
            )
    return texts


def test_frequency_alone_is_no_finding():
    found = [sn.cooccur(independent(seed), seed=seed, **QUICK) for seed in range(10)]
    said = ["\n".join(each.findings) for each in found]
    for denial in ("No company is found", "show no agreement", "explains: none"):
        assert sum(denial in lines for lines in said) >= 8
    assert all(("Closest" in lines) != ("No company" in lines) for lines in said)
    # The Jaccard maps do look alike, which is what misleads.
    assert np.mean([each.fit.fit[0] - each.fit.chance[0] for each in found]) > 0.05


def test_planted_company_is_found(compared):
    said = "\n".join(compared.findings)
    assert "words keep company" in said and "maps agree" in said and "baox (red)" in said


def test_texts_of_one_sentence_trade_their_words(planted):
    sentences = planted.corpus.read(0).split(". ")
    texts = {f"t{at}": text for at, text in enumerate(sentences)}
    assert sn.cooccur(texts, vocabulary=planted.words, simulations=39).layout.company_p == 0.025


@pytest.mark.parametrize(("unit", "length"), [("sentence", None), ("span", 5)])
def test_a_deal_keeps_each_texts_frequencies_and_repeats_nothing(unit, length):
    found = sn.cooccur(independent(0, 2), unit=unit, length=length, **QUICK)
    deals = _Deals(found.occurrences, [np.arange(4)], np.arange(len(WORDS)))
    dealt = deals.deal(deals.real, np.random.default_rng(0))
    assert (dealt != deals.real).mean() > 0.2
    assert len(texts := np.unique(deals._pools, axis=0)) == 4
    assert all(sorted(dealt[a:b]) == sorted(deals.real[a:b]) for a, b in texts)
    assert all(len(set(dealt[a:b])) == b - a for a, b in deals._units)
    if unit == "sentence":
        assert (deals.joint(deals.real) == np.triu(found.frequencies.counts, 1)).all()
