"""Whether a network survives other settings, and what else explains it."""
