"""``stylonet demo``"""

from stylonet.cli.job import Job
from stylonet.corpus import demo_corpus, read_corpus
from stylonet.pipeline.network import write_network
from stylonet.stylometry.settings import NetworkSettings


def run(job: Job, settings: NetworkSettings) -> list[str]:
    """Map the State of the Union addresses."""
    corpus = read_corpus(demo_corpus(), settings=job.reading)
    return write_network(job, job.use(corpus), settings)
