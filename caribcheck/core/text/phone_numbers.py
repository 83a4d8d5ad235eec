"""Redacts phone numbers."""

import re

_DIGITS = re.compile(r"(?<![\d$€£])(?<!\d[,.])\+?\(?\d(?>(?:[\s().\u2010-\u2013-]{0,2}\d){6,})")
# Dates, sequences of years, decimals, and amounts that are round or grouped in thousands.
_NON_PHONE_NUMBER = re.compile(
    r"(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-]\d{4})(?: \d\d?)?|(?:(?:19|20)\d\d\D{0,2})+|\d{1,2}\.\d+"
    r"|[1-9]\d?(?:[.\s]\d{3}){2}|[1-9](?:\d{0,2}[.\s]\d{3}[.\s]000|\d{0,4}0000+|\d{0,2}(?:[.\s]\d{3})+[.\s]000[.\s]000)"
)


def redact_phone_numbers(text: str) -> str:
    return _DIGITS.sub(lambda match: match[0] if _NON_PHONE_NUMBER.fullmatch(match[0]) else "[phone]", text)
