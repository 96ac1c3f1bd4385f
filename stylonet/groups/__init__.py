"""Cosine similarity between groups of texts, and framing."""
