"""Texts as vectors, and the distances between them."""
