"""The studies of `caribcheck experiment`, with their runner and report writer."""
