"""Word association by an interactive activation and competition network."""

PUBLIC = {
    "network": "Associations associate",
    "plots": "plot_activations plot_neighborhood plot_comparison",
}
