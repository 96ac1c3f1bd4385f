"""One run: settings in, a folder of results out. Each command's work is the module of its name."""
