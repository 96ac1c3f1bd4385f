"""Why two texts are linked."""
