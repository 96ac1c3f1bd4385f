"""What a corpus holds, and what in it would distort a study."""

PUBLIC = {
    "report": "inspect_corpus",
}
