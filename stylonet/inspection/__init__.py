"""What a corpus holds, and what in it would distort a study."""

PUBLIC = {
    "analysis": "inspect_corpus",
    "result": "Inspection",
}
