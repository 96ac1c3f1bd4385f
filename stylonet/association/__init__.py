"""Word association by an interactive activation and competition network."""
