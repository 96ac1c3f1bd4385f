"""What `cooccur` and `draft_vocabulary` return."""
