"""Positions from words: Wordscores, Wordfish and Wordshoal."""

PUBLIC = {
    "result": "Scale write_scale",
    "analysis": "scale",
    "plots": "plot_scale plot_words plot_debates plot_trends",
}
