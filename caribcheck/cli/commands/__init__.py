"""One module per command, with the same name. Commands import their dependencies lazily, so that `--help` is fast."""
