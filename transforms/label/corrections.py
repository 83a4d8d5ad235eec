"""Recovers the refuted claim from a correction that starts with "No," by removing its negation."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import PhraseMatcher, build_matcher, split_words

_RULES_FILE = Path(__file__).with_name("corrections.yaml")
_DO_NOT = re.compile(r"\b(does|do|did)(?: not|n't) (?!\w+ly\b(?<!apply)(?<!supply)(?<!fly))([a-z]+)(?![\w-])", re.I)


class _Grammar(NamedTuple):
    substitutions: dict[re.Pattern[str], str]
    before: PhraseMatcher[bool]
    after: PhraseMatcher[bool]
    anywhere: PhraseMatcher[bool]


@cache
def _compile_grammar(answer: str) -> _Grammar:
    rules = load_yaml(_RULES_FILE)[answer]
    substitutions = {
        re.compile(rf"(?<![\w-])(?:{pattern})(?:(?<=[ '])|(?![\w-]))", re.I): replacement
        for pattern, replacement in rules["undo"].items()
    }
    return _Grammar(substitutions, *(build_matcher(rules[name]) for name in ("before", "after", "anywhere")))


def recover_refuted_claim(answer: str, correction: str) -> str | None:
    """Returns the claim, or None. `answer` is the folded first word. The caller rejects a second clause or negation."""
    if answer not in ("no", "non", "nee"):
        return None
    grammar, text = _compile_grammar(answer), correction.replace("’", "'")
    searches = ((pattern.search(text), replacement) for pattern, replacement in grammar.substitutions.items())
    matches = [(match, match.expand(replacement)) for match, replacement in searches if match]
    if answer == "no" and (match := _DO_NOT.search(text)):
        matches.append((match, _conjugate_verb(match[1].lower(), match[2])))
    if not matches:
        return None
    negation, replacement = min(matches, key=lambda pair: pair[0].start())
    prefix, suffix = text[: negation.start()], text[negation.end() :]
    if grammar.before.has_match(split_words(prefix)) or grammar.after.has_match(split_words(suffix)):
        return None
    if grammar.anywhere.has_match(split_words(text)):
        return None
    if prefix and negation[0][0].isupper():
        replacement = replacement[:1].upper() + replacement[1:]
    claim = f"{prefix}{replacement}{suffix}".strip()
    return claim.upper() if text.isupper() else claim


def _conjugate_verb(auxiliary: str, verb: str) -> str:
    verb = verb.lower()
    if auxiliary == "do":
        return verb
    if auxiliary == "does":
        if verb == "have":
            return "has"
        suffix = "s"
        stem = verb + "e" * bool(re.search("(s|x|z|ch|sh|o)$", verb))
    else:
        if past_tense := load_yaml(_RULES_FILE)["past"].get(verb):
            return str(past_tense)
        suffix = "d"
        doubled_consonant = verb[-1] * bool(re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb))
        stem = f"{verb.removesuffix('e')}{doubled_consonant}e"
    return (f"{verb[:-1]}ie" if re.search("[^aeiou]y$", verb) else stem) + suffix
