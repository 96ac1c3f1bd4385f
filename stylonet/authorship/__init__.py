"""Who wrote it: attribution, verification, evaluation, rolling attribution and Zeta."""
