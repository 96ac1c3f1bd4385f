"""The drawing that several analyses share."""
