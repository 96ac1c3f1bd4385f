"""Reads the sentences, learns the network and, if asked, compares its two variants."""

from stylonet._core.errors import InputError
from stylonet._core.options import takes_options
from stylonet.association import iac
from stylonet.association.comparison import compare_variants
from stylonet.association.reading import read_sentences
from stylonet.association.result import Associations
from stylonet.association.settings import AssociationSettings
from stylonet.corpus import Source, as_corpus
from stylonet.text.spelling.finding import spelled


@takes_options(AssociationSettings)
def associate(corpus: Source, *, settings: AssociationSettings) -> Associations:
    """Learn which words go together, and rank those that the keywords call up.

    Each frequent word is a *unit* in a network. Words that occur together come to excite each
    other, and the rest to compete: an interactive activation and competition network, after
    Jorgensen (2005), doi:10.1016/j.ipm.2004.10.003. The learning rule is a reconstruction.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes. Each is one *message*, and they are learned
        in the order of their names.

    Returns
    -------
    Associations
        Its `activations` rank the words, and `query` tries other keywords without learning again.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=2000")
    >>> found = sn.associate(recent, keywords="tax", vocabulary_size=300)
    >>> "cuts" in list(found.activations.word[:10])
    True
    """
    corpus = spelled(as_corpus(corpus), settings)
    reading = read_sentences(corpus, settings)
    decay = settings.context_decay if settings.variant == "message" else 1.0
    weights = iac.learn(reading.sentences, decay, task="Learning")
    if not weights.any():
        raise InputError(
            "No two words occur together more than apart, so there is nothing to associate. "
            "Give more text, in sentences that differ."
        )
    return Associations(
        settings=settings,
        corpora=(corpus,),
        words=reading.words,
        counts=reading.counts,
        weights=weights,
        keywords=reading.keywords,
        n_sentences=len(reading.sentences.opens),
        comparison=compare_variants(reading, settings) if settings.compare else None,
        stop_list=reading.stop_list,
        reading_notes=reading.notes,
    )
