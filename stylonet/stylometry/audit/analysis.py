"""Whether a network survives other choices, and what besides style explains it."""

from dataclasses import replace

from stylonet._core.options import takes_options
from stylonet.corpus import Source
from stylonet.stylometry.audit.confounds import find_confounds
from stylonet.stylometry.audit.result import Audit
from stylonet.stylometry.audit.sensitivity import compare_variants
from stylonet.stylometry.audit.variants import CHOICES, Sweep
from stylonet.stylometry.distances.space import shortfall_notes
from stylonet.stylometry.frequencies.parts import count_parts
from stylonet.stylometry.frequencies.result import Counted
from stylonet.stylometry.frequencies.tabulating import refuse_identical
from stylonet.stylometry.network.links import link_texts
from stylonet.stylometry.settings import AuditSettings
from stylonet.text.conventions import divisions, edition_columns
from stylonet.text.settings import TokenSettings
from stylonet.text.spelling.finding import keeps_spelling, spelled

_UNTRIED = {
    "distance": "no other distance was given",
    "mfw": "no other number of words was available",
    "culling": "no level changes the words",
    "samples": "a table holds no order of words, and its rows gave no shorter sample",
}


@takes_options(AuditSettings)
def audit(corpus: Source | Counted, *, settings: AuditSettings) -> Audit:
    """Test whether a consensus network survives other settings, and what else explains it.

    The network is built again with other distances, numbers of words and parts of the texts. Then
    each column of metadata, and text length, is tested against the links by shuffling its values.
    The options of `consensus_network` say which network; the ``try_`` options say what to change.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Returns
    -------
    Audit
        The links and communities that hold, and the columns that go with the links.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year>1980")
    >>> result = sn.audit(corpus, permutations=99)
    >>> print(result.confounds.set_index("column")["finding"]["author"])
    Links follow authorship strongly (effect 0..., p = 0.01).
    """
    sweep = Sweep.of(corpus, settings)
    if "whitened" in settings.distance:
        sweep = replace(sweep, table=replace(sweep.table, parts=tuple(count_parts(sweep.table))))
    table, settings = sweep.at_culling(settings.culling), sweep.settings
    links = link_texts(table, settings)
    refuse_identical(table, settings)
    sensitivity = compare_variants(links, sweep.variants(), settings)
    # With --spelling keep, the variants are yet to be found.
    editions = divisions(
        spelled(table.corpus, TokenSettings()) if keeps_spelling(settings) else table.corpus
    )
    columns = {
        name: tuple(habits[text] for text in table.origins)
        for name, habits in edition_columns(editions).items()
    }
    described = replace(table, metadata={**table.metadata, **columns})
    tests = find_confounds(described, links.directed, sweep.words_used(settings.culling), settings)
    notes = table.notes + shortfall_notes(table, settings.mfw)
    notes += tuple(
        f"The audit did not vary the {choice}: {_UNTRIED[choice]}."
        for choice in CHOICES
        if choice not in sensitivity.choices
    )
    return Audit(
        table=table,
        snapshots=links.snapshots,
        sensitivity=sensitivity,
        tests=tuple(tests),
        _divisions=editions,
        settings=settings,
        corpora=(table.corpus,),
        notes=notes,
    )
