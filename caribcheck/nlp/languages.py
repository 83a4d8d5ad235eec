"""Language codes that get special treatment."""

# Jamaican shares most of its words with English, and short English texts are often detected as Jamaican.
ENGLISH_LANGUAGES = frozenset({"en", "jam"})
# The encoder scores any two sentences of a creole as similar. An undetermined language may be a creole.
UNSUPPORTED_LANGUAGES = frozenset({"ht", "pap", "jam", "gcf", "und"})


def get_base_language(language: str) -> str:
    """Returns "en" for each of ENGLISH_LANGUAGES, and any other code unchanged."""
    return "en" if language in ENGLISH_LANGUAGES else language
