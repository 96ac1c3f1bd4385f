import random
import unicodedata

import numpy as np
import pytest

import stylonet as sn
from stylonet.text.matching import Matcher
from stylonet.text.quotations import Concordance, quote_each
from stylonet.text.tokenizer import Tokenizer

TOKENS = [
    ("Our", "our", "PRP$"),
    ("geese", "goose", "NNS"),
    ("did", "do", "VBD"),
    ("n't", "not", "RB"),
    ("fly", "fly", "VB"),
    (".", ".", "."),
]
PLAIN = "Our geese didn't fly."


def conllu(tokens, misc=lambda word: "_"):
    rows = (
        f"{at}\t{word}\t{lemma}\t{tag}\t_\t_\t0\tdep\t_\t{misc(word)}\n"
        for at, (word, lemma, tag) in enumerate(tokens, 1)
    )
    return "".join(rows) + "\n"


def each(pattern, between="\n"):
    return between.join(pattern.format(*token, at=at) for at, token in enumerate(TOKENS, 1)) + "\n"


FORMS = {
    "a.conllu": conllu(TOKENS, lambda word: "SpaceAfter=No" if word in ("did", "fly") else "_"),
    "text.conllu": f"# sent_id = 1\n# text = {PLAIN}\n" + conllu(TOKENS),
    "x.conll": conllu(TOKENS),
    "conll.txt": conllu(TOKENS).replace("\n", "\r\n"),
    "spaces.txt": conllu(TOKENS).replace("\t", "  "),
    "conll.md": conllu(TOKENS),
    "conll.tsv": conllu(TOKENS),
    "2009.txt": each("{at}\t{0}\t{1}\t{1}\t{2}\t{2}\t_\t_\t0\t0\tA\tA\t_\t_"),
    "plus.conllup": "# global.columns = ID FORM UPOS LEMMA HEAD MISC\n"
    + each("{at}\t{0}\t{2}\t{1}\t0\t_"),
    "tree.txt": each("{0}\t{2}\t{1}"),
    "a.vrt": '<text id="a">\n<s>\n' + each("{0}\t{1}\t{2}") + "</s>\n</text>\n",
    "vertical.xml": '<?xml version="1.0"?>\n<text>\n' + each("{0}\t{2}\t{1}") + "</text>\n",
    "numbered.txt": each("{at}\t{0}\t{2}\t{1}"),
    "columns.txt": each("{0} {2} {1}"),
    "commas.txt": each('"{0}","{2}","{1}"'),
    "semicolons.txt": each("{0};{2};{1}"),
    "quoted.txt": each('"{0}"\t"{2}"\t"{1}"'),
    "three.txt": each("{0}_{2}_{1}", " "),
    "a.ccl": "<chunkList><chunk><sentence>"
    + each(
        "<tok><orth>{0}</orth><lex><base>no</base><ctag>NO</ctag></lex>"
        '<lex disamb="1"><base>{1}</base><ctag>{2}</ctag></lex></tok>'
    )
    + "</sentence></chunk></chunkList>",
}
WITHOUT_LEMMAS = {
    "under.txt": each("{0}_{2}", " "),
    "slash.pos": each("{0}/{2}", " "),
    "under.html": "<html><body><p>" + each("{0}_{2}", " ") + "</p></body></html>",
    "two.txt": each("{0}\t{2}"),
    "2003.txt": "-DOCSTART- -X- O O\n\n" + each("{0} {2} I-NP O"),
}


def counted(source, **options):
    counts = sn.count_words(source, **options)
    return dict(zip(counts.words, counts.values.sum(axis=0).tolist(), strict=True))


def written(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FORMS | WITHOUT_LEMMAS)
def test_a_tagged_file_is_its_running_text_with_its_layers(tmp_path, name, encoding):
    corpus = sn.read_corpus(written(tmp_path, name, (FORMS | WITHOUT_LEMMAS)[name], encoding))
    assert corpus.read(0) == PLAIN
    assert counted(corpus, features="tags") == {tag: 1 for *_, tag in TOKENS}
    if name in FORMS:
        assert set(counted(corpus, features="lemmas")) == {"our", "goose", "do", "not", "fly"}
    else:
        with pytest.raises(sn.InputError, match=f"{name} has no lemmas"):
            counted(corpus, features="lemmas")


@pytest.mark.parametrize(
    "text",
    [
        "1\tSing of the mill\n2\tand of the miller\n3\twho ground no corn\n",
        "ANNE\tWho is there?\nJOHN\tOnly the wind.\nANNE\tShut the door.\n",
        "ANNE\tYes.\nJOHN\tNo.\nANNE\tWhy?\nJOHN\tBecause.\n",
        "\tIndented\n\tlines\n\tof\n\tverse\n",
        "It was _very_ odd, and/or _quite_ so; he/she left.",
        "NN1 VVD\nAT NN2\nPRP$ NN1\n",
        "see http://a.example/b/c and http://a.example/d/e",
    ],
)
def test_prose_is_not_taken_for_tagged_text(tmp_path, text):
    assert sn.read_corpus(written(tmp_path, "a.txt", text)).read(0) == text


def test_contractions_and_empty_nodes(tmp_path):
    rows = ["1-2 Au _ _", "1 À à ADP", "2 le le DET", "2.1 va aller VERB", "3 café café NOUN"]
    text = "".join("\t".join([*row.split(), *"______"]) + "\n" for row in rows)
    corpus = sn.read_corpus(written(tmp_path, "a.conllu", unicodedata.normalize("NFD", text)))
    assert set(counted(corpus)) == {"au", "café"}
    assert set(counted(corpus, features="lemmas")) == {"à", "le", "café"}

    def quote(prose, phrases):
        tokens = Tokenizer("whitespace", True, layer="tags").locate(prose)
        return [Concordance(tokens).quotations(phrase)[0].match for phrase in phrases]

    assert quote_each(corpus, [(0, "DET NOUN"), (0, "NOUN")], quote) == ["Au café", "café"]


def test_a_vertical_file_has_contractions_and_glue(tmp_path):
    text = "L'\tle\tDET\n<g/>\nodeur\todeur\tNOUN\ndu\tde|le\tADP|DET\nfoin\tfoin\tNOUN\n"
    corpus = sn.read_corpus(written(tmp_path, "a.vert", text))
    assert corpus.read(0) == "L'odeur du foin"
    assert counted(corpus, features="tags") == {"DET": 2, "NOUN": 2, "ADP": 1}
    assert sn.inspect_corpus(corpus).formats == ("tagged",)


def test_a_damaged_line_is_named(tmp_path):
    with pytest.raises(sn.InputError, match=r"a\.conllu: line 15 lacks"):
        counted(written(tmp_path, "a.conllu", conllu(TOKENS) * 2 + "1\tOur\tou"))


@pytest.fixture(scope="module")
def layered(tmp_path_factory):
    """One corpus as CoNLL-U, and each of its layers written out."""
    root, chance = tmp_path_factory.mktemp("layers"), random.Random(0)
    stems = [a + b + c for a in "bdgkm" for b in "aeiou" for c in "lnr"]
    for number in range(8):
        weights = [chance.random() for _ in stems]
        tokens = [
            (stem + chance.choice(["", "o", "ta"]), stem, f"T{stems.index(stem) % 9}$")
            for stem in chance.choices(stems, weights, k=900)
        ]
        sentences = [tokens[at : at + 9] for at in range(0, len(tokens), 9)]
        texts = {"conllu": "".join(map(conllu, sentences))} | {
            layer: " ".join(token[at] for token in tokens)
            for at, layer in enumerate(("words", "lemmas", "tags"))
        }
        for layer, text in texts.items():
            (root / layer).mkdir(exist_ok=True)
            written(root / layer, f"{'AB'[number % 2]}_{number}.txt", text)
    return root


@pytest.mark.parametrize("options", [{}, {"ngram": 3}, {"sample_size": 400}, {"pool_by": "author"}])
@pytest.mark.parametrize("layer", ["words", "lemmas", "tags"])
def test_a_layer_counts_as_that_layer_written_out(layered, layer, options):
    options = dict(options)
    reading = {"pool_by": options.pop("pool_by", None)}
    own = sn.frequency_table(
        sn.read_corpus(layered / "conllu", **reading), features=layer, **options
    )
    as_text = {"tokenizer": "whitespace", "keep_case": True} if layer == "tags" else {}
    out = sn.frequency_table(sn.read_corpus(layered / layer, **reading), **as_text, **options)
    assert own.to_frame().equals(out.to_frame())


def test_saved_counts_and_stages_keep_the_layers_apart(layered, tmp_path):
    tables = [
        sn.frequency_table(layered / "conllu", features=layer, cache=tmp_path)
        for layer in ("words", "lemmas", "tags")
    ]
    assert [len(table.words) for table in tables] == [225, 75, 9]
    with pytest.raises(sn.InputError, match="made already"):
        sn.distance_matrix(tables[1], features="words")


def test_plain_text_has_lemmas_and_stems():
    text = {"a": "The geese were running; a goose runs."}
    lemmas = counted(text, features="lemmas", language="en")
    assert lemmas == {"the": 1, "goose": 2, "be": 1, "run": 2, "a": 1}
    assert counted(text, features="stems", language="EN", ngram=2)["were run"] == 1
    for options in ({"features": "lemmas"}, {"features": "stems"}):
        for language in (None, "xx"):
            with pytest.raises(sn.InputError, match="language"):
                counted(text, **options, language=language)
    with pytest.raises(sn.InputError, match="a has no tags"):
        counted(text, features="tags")


def test_a_vocabulary_may_hold_words_or_their_stems():
    tokenizer = Tokenizer(layer="stems", language="en")
    tokens = tokenizer.split("They proposed taxes")
    for terms in (["proposals", "taxing"], ["propos", "tax"]):
        matcher = Matcher.of({term: [term] for term in terms}, tokenizer)
        assert matcher.find(tokens, np.array([0, 3]))[0].tolist() == [1, 2]


def test_a_tagger_tags_plain_text(tmp_path):
    model = pytest.importorskip("spacy").blank("en")
    ruler = model.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"POS": "X"})
    ruler.add([[{"LOWER": "geese"}]], {"POS": "NOUN", "LEMMA": "goose"})
    model.to_disk(tmp_path)
    text, tagger = {"a": "Geese fly.\r\n\r\nOur\ngeese"}, str(tmp_path)
    assert counted(text, features="tags", tagger=tagger) == {"NOUN": 2, "X": 3}
    assert counted(text, features="lemmas", tagger=tagger) == {"goose": 2, "fly": 1, "our": 1}


def test_texts_that_are_tokenised_already():
    text = {"a": "NN1 NN2\tPRP$ ,\nNN1"}
    assert counted(text, tokenizer="whitespace") == {"nn1": 2, "nn2": 1, "prp$": 1, ",": 1}
    assert counted(text, token_pattern=r"[a-z]+\d") == {"nn1": 2, "nn2": 1}
    assert counted(text, token_pattern=r"NN\d*|x*", keep_case=True) == {"NN1": 2, "NN2": 1}
    with pytest.raises(sn.InputError, match="no regular expression"):
        counted(text, token_pattern="(")


def test_lists_of_tokens_are_not_split_again():
    lists = [["New York", "isn't", "NN1"], ["NN1", ",", "NN2"]]
    expected = {"new_york": 1, "isn't": 1, "nn1": 2, "nn2": 1, ",": 1}
    named = dict(zip("ab", lists, strict=True))
    for source in (lists, named, list(named.items())):
        assert counted(source) == expected
    assert sn.read_corpus({"name": ["a", "b"], "text": ["one", "two"]}).names == ("a", "b")
    assert sn.read_corpus([["a", "one"], ["b", "two"]]).names == ("a", "b")
