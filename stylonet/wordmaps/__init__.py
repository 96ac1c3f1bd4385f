"""Word maps: how the entries of a vocabulary occur together (HAMLET)."""

PUBLIC = {
    "results.wordmap": "WordMap",
    "results.draft": "VocabularyDraft",
    "analysis": "cooccur",
    "draft": "draft_vocabulary",
    "plots.wordmap": "plot_word_map plot_word_trees plot_shepard",
    "plots.pindis": "plot_subjects plot_fits plot_group_maps",
    "page": "explore_words",
}
