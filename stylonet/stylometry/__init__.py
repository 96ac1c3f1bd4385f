"""Which texts are alike: the consensus network, its evidence and audit, trees and maps."""
