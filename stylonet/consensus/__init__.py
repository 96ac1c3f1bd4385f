"""What the snapshots agree on: networks, trees and maps, and the evidence for them."""
