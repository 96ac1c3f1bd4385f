"""``stylonet demo``"""

from stylonet.corpus import demo_corpus
from stylonet.pipeline.job import Job
from stylonet.pipeline.network import write_network
from stylonet.settings.stylometry import NetworkSettings


def run(job: Job, settings: NetworkSettings) -> list[str]:
    """Map the State of the Union addresses."""
    return write_network(job, job.use(demo_corpus()), settings)
