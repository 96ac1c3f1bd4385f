"""Cosine similarity between groups of texts, and framing."""

PUBLIC = {
    "result": "Similarity",
    "analysis": "similarity",
    "plots": "plot_similarity plot_gap_words plot_columns plot_topics plot_leanings",
}
