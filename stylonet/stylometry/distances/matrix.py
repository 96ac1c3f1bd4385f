"""Measures the distances between all texts, in one snapshot."""

from stylonet._core.options import takes_options
from stylonet.corpus import Source
from stylonet.stylometry.distances.result import DistanceMatrix
from stylonet.stylometry.distances.space import shortfall_notes, spaces
from stylonet.stylometry.frequencies.result import Counted
from stylonet.stylometry.frequencies.tabulating import Capacity, table_for
from stylonet.stylometry.settings import MatrixSettings

_CAPACITY = Capacity("A table of all pairs", 2, 20_000)  # 3.2 GB of distances


@takes_options(MatrixSettings)
def distance_matrix(corpus: Source | Counted, *, settings: MatrixSettings) -> DistanceMatrix:
    """Measure how unlike each two texts are, in how often they use the most frequent words.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Returns
    -------
    DistanceMatrix
        A row and a column for each text. The lower the number, the more alike the two are.

    Examples
    --------
    >>> matrix = sn.distance_matrix(sn.demo_corpus(), distance="cosine-delta", mfw=300)
    >>> matrix.to_frame().shape
    (249, 249)
    >>> tree, plane = sn.consensus_tree(matrix), sn.text_map(matrix)
    """
    table = table_for(corpus, settings, _CAPACITY)
    [space] = spaces(table, settings)
    [values] = space.matrices()
    values.flags.writeable = False
    return DistanceMatrix(
        table=table,
        snapshot=space.snapshots[0],
        values=values,
        settings=settings,
        corpora=table.corpora,
        notes=table.notes + shortfall_notes(table, settings.mfw),
    )
