"""Tests the detection of credentials in URLs and settings."""

import pytest

from caribcheck.storage.remote_config import find_secret, redact_credentials


@pytest.mark.parametrize(
    ("text", "redacted_text"),
    [
        ("https://me:word@host/x", "https://host/x"),
        ("fatal: 'https://token@host/x?sig=abc' is gone", "fatal: 'https://host/x' is gone"),
        ("ssh://git@host/x", None),
        ("git@host:x.git", None),
        ("ask_password = true", None),
    ],
)
def test_credentials_are_detected_and_redacted(text, redacted_text):
    assert redact_credentials(text) == (redacted_text or text) and bool(find_secret(text)) == bool(redacted_text)
