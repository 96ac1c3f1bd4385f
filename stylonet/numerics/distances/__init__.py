"""Each distance, defined once, and the search for nearest neighbours."""
