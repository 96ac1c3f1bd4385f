"""Word association by an interactive activation and competition network."""

PUBLIC = {
    "analysis": "associate",
    "result": "Associations",
    "comparison": "VariantComparison",
    "plots": "plot_activations plot_neighborhood plot_comparison",
}
