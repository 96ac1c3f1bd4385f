"""Positions from words: Wordscores, Wordfish and Wordshoal."""
