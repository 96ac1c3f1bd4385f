"""Word maps: how the entries of a vocabulary occur together (HAMLET)."""
