"""Git, DVC remotes and releases."""
