"""The `validate` stage: quarantine, expectations and drift."""
