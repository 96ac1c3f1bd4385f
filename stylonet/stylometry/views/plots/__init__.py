"""The figures of trees and maps."""
