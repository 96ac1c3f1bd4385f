import re
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import stylonet as sn


def plain_whitened(texts, size):
    """The definition, written out with an explicit inverse."""
    words = [re.findall(r"[^\W\d_]+", text.lower()) for text in texts]
    totals = Counter(word for text in words for word in text)
    top = sorted(totals, key=lambda word: (-totals[word], word))[:3000]

    def roots(text):
        counts = Counter(text)
        return np.sqrt([counts[word] / len(text) for word in top])

    whole = np.array([roots(text) for text in words])
    residuals = []
    for text in words:
        parts = [roots(part.tolist()) for part in np.array_split(text, max(2, len(text) // 2000))]
        residuals.extend((parts - np.mean(parts, axis=0)) / whole.std(axis=0))
    residuals = np.array(residuals)
    scatter = residuals[:, :size].T @ residuals[:, :size]
    inverse = np.linalg.inv(scatter + 0.5 * (residuals**2).sum() / len(top) * np.eye(size))
    scores = ((whole - whole.mean(axis=0)) / whole.std(axis=0))[:, :size]
    products = scores @ inverse @ scores.T
    distances = 1 - products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    hubs = np.sort(distances, axis=1)[:, 1:6].mean(axis=1)
    return distances - np.add.outer(hubs, hubs) / 2


@pytest.mark.parametrize("size", [50, 300])
def test_distance_follows_its_definition_up_to_a_constant(corpus_folder, size):
    corpus = sn.read_corpus(corpus_folder("sotu40")).take(range(12))
    expected = plain_whitened([corpus.read(at) for at in range(12)], size)
    found = sn.distance_matrix(corpus, distance="whitened", mfw=size).values
    gaps = squareform(found - expected, checks=False)
    assert np.ptp(gaps) < 1e-9
    assert pdist(found).min() > 0 and found.min() == 0


def test_author_labels_take_no_part(corpus_folder):
    corpus = sn.read_corpus(corpus_folder("sotu40")).take(range(8))
    unnamed = {f"t{at}": corpus.read(at) for at in range(8)}
    first, second = (sn.distance_matrix(each, distance="whitened") for each in (corpus, unnamed))
    np.testing.assert_array_equal(first.values, second.values)


def test_tiny_and_identical_texts_give_finite_distances():
    texts = {"a": "one", "b": "one two two", "c": "one two two", "d": "three one"}
    values = sn.distance_matrix(texts, distance="whitened").values
    assert np.isfinite(values).all()
    assert values[1, 2] < values[1, 3]


def test_a_table_of_frequencies_is_refused():
    table = sn.frequency_table({"a": "one two", "b": "two three"}).to_frame()
    with pytest.raises(sn.InputError, match="needs the texts themselves"):
        sn.distance_matrix(table, distance="whitened")
