"""Training data and fitting of the stance model."""
