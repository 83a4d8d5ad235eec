"""Regular expressions that several packages share. The shipped weights and the pool's clusters depend on them."""

import re

# A run of letters and digits.
WORD = re.compile(r"[^\W_]+")
# A link in running text. Twitter prints its picture links without a scheme.
LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com/)\S+")
