"""Numba loops of scaling. Callers check the input."""
