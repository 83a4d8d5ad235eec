"""Retry decisions depend on exception classes and error codes, not on message text."""

import errno
import sys

import pytest

from caribcheck.core.error_messages import DiskFullError, classify_error, format_expected_error
from caribcheck.core.errors import ERROR_EXIT_CODE, CaribcheckError, PermanentError
from caribcheck.pipeline.child_process import run_in_child
from caribcheck.pipeline.processes import ERROR_FILE_VARIABLE
from tests.support.harness import run_command


def raise_error(error):
    raise error


@pytest.mark.parametrize(
    ("error", "expected_class"),
    [
        (PermanentError("any text"), PermanentError),
        (CaribcheckError("params.yaml: there is no step called x"), CaribcheckError),
        (OSError(errno.ENOSPC, "localized text"), DiskFullError),
        (OSError(errno.ENOENT, "missing", "file.txt"), CaribcheckError),
        (RuntimeError("git: No space left on device"), DiskFullError),
    ],
)
def test_error_class_and_message_are_propagated_from_a_child_process(error, expected_class):
    with pytest.raises(CaribcheckError) as error_info:
        run_in_child("step", raise_error, error)
    assert classify_error(error) is type(error_info.value) is expected_class
    assert format_expected_error(error_info.value) == format_expected_error(error)


@pytest.mark.parametrize(
    ("arguments", "expected_class"), [(["stage", "unknown"], "PermanentError"), (["status"], "CaribcheckError")]
)
def test_cli_writes_the_error_class_only_to_the_error_file(tmp_path, arguments, expected_class):
    error_file = tmp_path / "error"
    command = [sys.executable, "-m", "caribcheck", "-C", tmp_path, *arguments]
    result = run_command(*command, env={ERROR_FILE_VARIABLE: str(error_file)}, ok=False)
    assert (result.returncode, result.stdout, error_file.read_text()) == (ERROR_EXIT_CODE, "", expected_class)
    assert result.stderr.startswith("caribcheck: ") and expected_class not in result.stderr
