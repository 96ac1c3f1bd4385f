"""Corpora as libraries hand them out: HathiTrust's counts, and quanteda's in R's data files."""
