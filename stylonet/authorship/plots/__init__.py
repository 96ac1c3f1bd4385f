"""The figures of authorship."""
