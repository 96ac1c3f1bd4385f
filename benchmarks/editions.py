"""Attributes the scenes of Henry VIII, whose edition is that of Shakespeare's known plays.

Usage: python benchmarks/editions.py FOLDER_OF_PLAYS
"""

import sys
from pathlib import Path

import stylonet as sn

SHAKESPEARE, FLETCHER = "William Shakespeare", "John Fletcher"
BY_SHAKESPEARE, SHARED = {(1, 1), (1, 2), (2, 3), (2, 4), (5, 1)}, (3, 2)  # Spedding (1850)


def main(folder: Path) -> None:
    """Print each undivided scene's verdict, among two candidates and among all."""
    parts = sn.read_corpus(folder / "henry-viii.xml", split_by="scene")
    places = dict(
        zip(parts.names, zip(parts.column("act"), parts.column("scene"), strict=True), strict=True)
    )
    plays = sn.read_corpus(folder)
    authors = list(map(str, plays.column("author")))
    for candidates in ({SHAKESPEARE, FLETCHER}, set(authors)):
        known = plays.take(at for at, author in enumerate(authors) if author in candidates)
        marks = []
        for verdict in sn.attribute(known, parts).verdicts:
            if None in (place := places[verdict.name]) or place == SHARED:
                continue
            best = verdict.candidates[0]
            marks.append(best == (SHAKESPEARE if place in BY_SHAKESPEARE else FLETCHER))
            chance = verdict.probabilities[0]
            print(place, verdict.words, best, f"{chance:.2f}", "right" if marks[-1] else "WRONG")
        print(f"{len(candidates)} candidates: {sum(marks)} of {len(marks)} right")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
