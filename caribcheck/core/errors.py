"""Expected errors, which the CLI reports in one line."""

# The exit status after an expected error. Python uses 1 for an uncaught exception, and the CLI parser uses 2.
ERROR_EXIT_CODE = 3


class CaribcheckError(Exception):
    """An expected failure. Its message names the cause and, where there is one, the fix."""


class CorruptFileError(CaribcheckError, ValueError):
    """A stored file is truncated or corrupt."""


class PermanentError(CaribcheckError):
    """A failure that a retry cannot fix, such as an invalid setting or a failed validation."""
