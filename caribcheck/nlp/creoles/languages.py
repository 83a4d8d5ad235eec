"""The supported creoles and their lexifier languages."""

from collections.abc import Callable
from typing import NamedTuple

from caribcheck.nlp.creoles import phonetics


class Creole(NamedTuple):
    phonetic_key: Callable[[str], str]
    # Computes the phonetic key of an English or lexifier word, as borrowed into this creole.
    loanword_key: Callable[[str], str]
    lexifiers: tuple[str, ...] = ()
    # A creole listed earlier, whose data supplements the few pairs of this one.
    related_creole: str | None = None
    # The weight of the lexical vector relative to the gloss vector, whose norm is 1.
    lexical_weight: float = 0.5


CREOLES = {
    "ht": Creole(phonetics.compute_haitian_key, phonetics.compute_french_key, ("fr",)),
    "pap": Creole(phonetics.compute_papiamento_key, phonetics.compute_papiamento_key, ("es", "nl")),
    "jam": Creole(phonetics.compute_jamaican_key, phonetics.compute_jamaican_key),
    # Most of its parallel sentences are French, so its gloss is the least accurate.
    "gcf": Creole(
        phonetics.compute_haitian_key, phonetics.compute_french_key, ("fr",), related_creole="ht", lexical_weight=2
    ),
}
