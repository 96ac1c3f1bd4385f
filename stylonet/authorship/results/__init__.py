"""What the analyses of authorship return."""
