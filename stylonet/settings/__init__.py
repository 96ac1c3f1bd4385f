"""Each option, declared once with its default, limits and help; the commands; recipes.

Nothing here imports NumPy, so that ``stylonet --help`` answers at once.
"""
