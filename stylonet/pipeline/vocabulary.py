"""``stylonet vocabulary``"""

from stylonet._core.errors import counted, some
from stylonet.cli.job import Job
from stylonet.wordmaps.draft import draft_vocabulary
from stylonet.wordmaps.settings import DraftSettings

_GUIDE = """\
# A draft for `stylonet cooccur --vocabulary`. Delete, add and merge entries to suit your question.
# Each line is an entry, then its synonyms:  crime: crim*, theft, organi@ed crime
# * is any run of letters, @ is any one letter, and # starts a comment: here, the frequency.
"""


def run(job: Job, settings: DraftSettings) -> list[str]:
    """Write a vocabulary file for the user to edit."""
    draft = draft_vocabulary(job.corpus(), settings=settings)
    job.note(draft.notes)
    lines = [_GUIDE, str(draft)]
    if draft.reserves:
        lines.append("\n# Further candidates. To use one, remove the # before it.")
        lines += [f"# {line}" for line in str(draft.reserves).splitlines()]
    (job.folder / "vocabulary.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    return [
        f"Drafted {counted(len(draft), 'entry', 'entries')}: {some(draft, 12)}.",
        "Edit vocabulary.txt, then give it to `stylonet cooccur --vocabulary`.",
    ]
