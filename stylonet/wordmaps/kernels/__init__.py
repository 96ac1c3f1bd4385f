"""Numba loops of word maps. Callers check the input."""
