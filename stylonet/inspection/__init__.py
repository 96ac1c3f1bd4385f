"""What a corpus holds, and what in it would distort a study."""

from stylonet.inspection.report import Inspection, Overlap, inspect_corpus

__all__ = ["Inspection", "Overlap", "inspect_corpus"]
