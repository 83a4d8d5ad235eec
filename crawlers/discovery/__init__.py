"""One module per discovery method. Each yields batches of links, newest first, and fetches them lazily."""
