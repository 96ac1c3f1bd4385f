"""Who wrote it: attribution, verification, evaluation, rolling attribution and Zeta."""

from stylonet.authorship.attribution import Attribution, Verdict, attribute
from stylonet.authorship.evaluation import Evaluation, evaluate
from stylonet.authorship.verification import Verification, verify
from stylonet.authorship.windows import Rolling, rolling
from stylonet.authorship.zeta import Contrast, contrast

__all__ = [
    "Attribution",
    "Contrast",
    "Evaluation",
    "Rolling",
    "Verdict",
    "Verification",
    "attribute",
    "contrast",
    "evaluate",
    "rolling",
    "verify",
]
