"""From a corpus to counts: tokens, their stream, segments, counts and quotations."""
