"""Trees and maps of texts."""
