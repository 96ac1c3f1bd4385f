import pytest

import stylonet as sn
from stylonet.text.stream import Indexer, TokenStream, token_streams
from stylonet.text.tokenizer import Tokenizer

CORPUS = sn.read_corpus({"a": "Go, go home... Now!", "b": "— Żal, now."})


def streamed(*arguments, **options):
    indexer = Indexer(Tokenizer(), *arguments, **options)
    lexicon = indexer.new_lexicon()
    return list(token_streams(CORPUS, indexer, lexicon)), lexicon.entries().strings()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["go", "go", "home", "now", "żal", "now"]),
        ({"marks": True}, ["go|,", "go", "home|…", "now|!", "żal|,", "now|."]),
        ({"ngram": 2}, ["go go", "go home", "home now", "", "żal now", ""]),
        ({"features": "chars"}, ["g|o| ", "g|o| ", "h|o|m|e| ", "n|o|w", "ż|a|l| ", "n|o|w"]),
    ],
)
def test_positions_count_words_whatever_the_ids_stand_for(options, expected):
    batches, spellings = streamed(**options)
    whole = TokenStream.joined(batches)
    assert whole.bounds.tolist() == [0, 4, 6]
    of_words = [whole.ids[a:b] for a, b in zip(whole.starts, whole.starts[1:], strict=False)]
    assert ["|".join(spellings[each] for each in ids) for ids in of_words] == expected


def test_sentences_are_bounds_among_the_words():
    [batch], _ = streamed(sentences=True)
    assert batch.structure["sentence"].tolist() == [0, 3, 4, 6]
