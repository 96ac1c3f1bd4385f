"""Positions from words: Wordscores, Wordfish and Wordshoal."""

PUBLIC = {
    "result": "Scale",
    "analysis": "scale",
    "files": "write_scale",
    "plots": "plot_scale plot_words plot_debates",
}
