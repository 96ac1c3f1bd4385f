"""The consensus network."""
