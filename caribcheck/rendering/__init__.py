"""Templates, charts and text formatting that all reports share."""
