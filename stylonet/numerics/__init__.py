"""Distances, graphs, trees and ordination. Nothing here knows about texts."""
