"""The network's interactive page."""
