"""Who wrote it: attribution, verification, evaluation, rolling attribution and Zeta."""

PUBLIC = {
    "attribution": "attribute",
    "verification": "verify",
    "evaluation": "evaluate",
    "rolling": "rolling",
    "zeta": "contrast",
    "results.verdicts": "Attribution Verification Verdict",
    "results.evaluation": "Evaluation",
    "results.rolling": "Rolling",
    "results.contrast": "Contrast",
    "estimators": "MostFrequentWords WhitenedClassifier DeltaClassifier",
    "plots.verdicts": "plot_attribution plot_verification plot_evidence",
    "plots.evaluation": "plot_evaluation plot_confusion",
    "plots.rolling": "plot_rolling",
    "plots.contrast": "plot_contrast",
}
