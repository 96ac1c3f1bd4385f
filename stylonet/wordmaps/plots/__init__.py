"""The figures of word maps."""
