"""Numba loops over bytes and token ids. Callers check the input."""
