"""The works that a methods paragraph may cite, by the form that they take in the text."""

_DSH, _LLC = "Digital Scholarship in the Humanities", "Literary and Linguistic Computing"

REFERENCES = {
    "Argamon 2008": "Argamon, S. (2008). Interpreting Burrows's Delta: geometric and "
    f"probabilistic foundations. {_LLC}, 23(2), 131–147.",
    "Benjamini and Hochberg 1995": "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false "
    "discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal "
    "Statistical Society, Series B, 57(1), 289–300.",
    "Blondel et al. 2008": "Blondel, V. D., Guillaume, J.-L., Lambiotte, R. and Lefebvre, E. "
    "(2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics: "
    "Theory and Experiment, 2008(10), P10008.",
    "Burrows 2002": "Burrows, J. F. (2002). 'Delta': a measure of stylistic difference and a "
    f"guide to likely authorship. {_LLC}, 17(3), 267–287.",
    "Eder 2017": "Eder, M. (2017). Visualization in stylometry: cluster analysis using networks. "
    f"{_DSH}, 32(1), 50–64.",
    "Eder et al. 2016": "Eder, M., Rybicki, J. and Kestemont, M. (2016). Stylometry with R: a "
    "package for computational text analysis. The R Journal, 8(1), 107–121.",
    "Felsenstein 1985": "Felsenstein, J. (1985). Confidence limits on phylogenies: an approach "
    "using the bootstrap. Evolution, 39(4), 783–791.",
    "Gower 1966": "Gower, J. C. (1966). Some distance properties of latent root and vector "
    "methods used in multivariate analysis. Biometrika, 53(3–4), 325–338.",
    "Hennig 2007": "Hennig, C. (2007). Cluster-wise assessment of cluster stability. "
    "Computational Statistics & Data Analysis, 52(1), 258–271.",
    "Hotelling 1933": "Hotelling, H. (1933). Analysis of a complex of statistical variables into "
    "principal components. Journal of Educational Psychology, 24(6), 417–441.",
    "Jacomy et al. 2014": "Jacomy, M., Venturini, T., Heymann, S. and Bastian, M. (2014). "
    "ForceAtlas2, a continuous graph layout algorithm for handy network visualization designed "
    "for the Gephi software. PLoS ONE, 9(6), e98679.",
    "Kestemont et al. 2016": "Kestemont, M., Stover, J., Koppel, M., Karsdorp, F. and Daelemans, "
    "W. (2016). Authenticating the writings of Julius Caesar. Expert Systems with Applications, "
    "63, 86–96.",
    "Kruskal 1964": "Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of "
    "fit to a nonmetric hypothesis. Psychometrika, 29(1), 1–27.",
    "Margush and McMorris 1981": "Margush, T. and McMorris, F. R. (1981). Consensus n-trees. "
    "Bulletin of Mathematical Biology, 43(2), 239–244.",
    "Murtagh and Legendre 2014": "Murtagh, F. and Legendre, P. (2014). Ward's hierarchical "
    "agglomerative clustering method: which algorithms implement Ward's criterion? Journal of "
    "Classification, 31(3), 274–295.",
    "Newman 2003": "Newman, M. E. J. (2003). Mixing patterns in networks. Physical Review E, "
    "67(2), 026126.",
    "Saitou and Nei 1987": "Saitou, N. and Nei, M. (1987). The neighbor-joining method: a new "
    "method for reconstructing phylogenetic trees. Molecular Biology and Evolution, 4(4), 406–425.",
    "Smith and Aldridge 2011": "Smith, P. W. H. and Aldridge, W. (2011). Improving authorship "
    "attribution: optimizing Burrows' Delta method. Journal of Quantitative Linguistics, 18(1), "
    "63–88.",
    "Traag et al. 2019": "Traag, V. A., Waltman, L. and van Eck, N. J. (2019). From Louvain to "
    "Leiden: guaranteeing well-connected communities. Scientific Reports, 9, 5233.",
    "van der Maaten and Hinton 2008": "van der Maaten, L. and Hinton, G. (2008). Visualizing data "
    "using t-SNE. Journal of Machine Learning Research, 9, 2579–2605.",
    "Ward 1963": "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. "
    "Journal of the American Statistical Association, 58(301), 236–244.",
}
