"""Word association by an interactive activation and competition network."""

from stylonet.association.comparison import Comparison
from stylonet.association.iac import settle
from stylonet.association.network import Associations, associate

__all__ = ["Associations", "Comparison", "associate", "settle"]
