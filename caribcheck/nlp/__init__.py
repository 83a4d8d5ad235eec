"""Language processing that the stages, `check` and the rumour tracker share."""
