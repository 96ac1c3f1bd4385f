"""``stylonet features``"""

from stylonet._core.errors import some
from stylonet.cli.job import Job
from stylonet.output.stylo import write_stylo_table, write_word_list
from stylonet.output.tables import write_matrix
from stylonet.stylometry.frequencies.table import frequency_table
from stylonet.stylometry.settings import FrequencyListSettings


def run(job: Job, settings: FrequencyListSettings) -> list[str]:
    """Write the table of most frequent words, in our form and in stylo's."""
    table = frequency_table(job.corpus(), settings=settings)
    job.note(table.notes)
    write_matrix(job.folder / "frequencies.csv", table.names, table.words, table.values)
    write_stylo_table(
        job.folder / "table_with_frequencies.txt", table.names, table.words, table.values
    )
    write_word_list(job.folder / "wordlist.txt", table.words)
    return [
        f"{len(table.words):,} features cover {table.values.sum(axis=1).mean():.1f}% of the "
        f"average text, over {len(table.names):,} rows.",
        f"The most frequent: {some(map(repr, table.words), 10)}.",
    ]
