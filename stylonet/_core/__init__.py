"""What every layer needs: errors, options, progress, workers and resampling."""
