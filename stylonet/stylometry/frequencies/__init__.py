"""The table of most frequent words."""
