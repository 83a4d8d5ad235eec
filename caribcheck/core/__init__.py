"""The base layer: record schema, workspace layout, parameters, errors and atomic file writes."""
