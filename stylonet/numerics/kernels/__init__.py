"""Numba loops: arrays in, arrays out. Callers check the input."""
