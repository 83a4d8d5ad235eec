"""Phonetic keys that match a creole loanword to its source word: vaksinasyon, vaccination."""

import re
from collections.abc import Callable

from caribcheck.core.text.normalize import fold_text


def _compile_rules(rules: str) -> Callable[[str], str]:
    """Compiles `pattern>replacement` rules, applied in order. V matches a vowel; capitals mark resolved phonemes."""
    pairs = (rule.replace("V", "[aeiouyéèêAEOU]").split(">") for rule in rules.split())
    compiled_rules = [(re.compile(pattern), replacement) for pattern, replacement in pairs]

    def apply_rules(word: str) -> str:
        for pattern, replacement in compiled_rules:
            word = pattern.sub(replacement, word)
        return word

    return apply_rules


_FRENCH_SPELLING = _compile_rules(
    r"""
    ç>ss œ>e (?<=...)[sx]$> (?<=...)e[rzt]$>é ée$>é (?<=is)[mt]e$>se (?<=[bcdfgptv])[lr]e$>e (?<=[nr])[tdc]$>
    (?<=V)[td]$> (?<!s)ti(?=[oae])>ssi sc(?=[eiyéè])>ss cc(?=[eiyéè])>kss c(?=[eiyéèê])>ss ch(?=[rln])>k ch>X qu?>k
    c>k ph>f h> ge(?=[ao])>j g(?=[eiyéèê])>j gu(?=[eiéè])>g gn>y ^ex(?=V)>egz x>kss (?<=V)s(?=V)>z e?au>o o[uù]>U
    o[iî]>wa oy>way (?<=V)ill?(?=V|$)>y ill(?=V)>iy (?<!i)[ea][nm](?!V|[nm])>An [ae]?[iyu][nm](?!V|[nm])>En
    om(?=[bp])>on [ae][iî]>é eu>é [uû]>i (?<=..)e$>
    """
)
_HAITIAN_SPELLING = _compile_rules("t?ch>X ou>U ui>wi h>")
_HAITIAN_PHONETICS = _compile_rules(r"y>i r(?![aeiou])> w>r (.)\1+>\1 (?<=[sk])t$> (?<=n)[dt]$>")
_PAPIAMENTO_PHONETICS = _compile_rules(
    r"""
    c[ct]ion>kXon [cst]+ion>Xon [sc]h>X ci(?=[ae])>X sc?(?=[ei])>s c(?=[eiy])>s qu?>k c>k z>s x>ks ph>f th>t v>b
    g(?=[ei])>h gu(?=[ei])>g dj>d j>h ll>y y>i ^h> ^es(?=[kpt])>s (?<=..)mi?ent[ou]$>mento (?<=..[ai])do$>
    (?<=..[aei])r$> d$>t ie>e ue>e u$>o (.)\1+>\1
    """
)
_ENGLISH_SPELLING = _compile_rules(
    r"""
    [cst]+i(?=[oa])>sh ture>cha tch>ch c(?=[eiy])>s c(?!h)>k qu>kw x>ks ph>f th>t igh>ai d?g(?=[eiy])>j wh>w
    (?<=..)e$>
    """
)
_JAMAICAN_PHONETICS = _compile_rules(r"^h> z>s r(?!V)> ng$>n (?<=[nsk])[td]$> y>i [ou]+>o (.)\1+>\1")


def compute_haitian_key(word: str) -> str:
    return _HAITIAN_PHONETICS(_HAITIAN_SPELLING(fold_text(word)).lower())


def compute_french_key(word: str) -> str:
    return _HAITIAN_PHONETICS(fold_text(_FRENCH_SPELLING(word.lower())))


def compute_papiamento_key(word: str) -> str:
    """Handles both Papiamento orthographies and Spanish, since Aruba's spelling is close to Spanish."""
    return _PAPIAMENTO_PHONETICS(fold_text(word)).lower()


def compute_jamaican_key(word: str) -> str:
    """Handles both Jamaican and English, since informal Jamaican spelling is based on English."""
    return _JAMAICAN_PHONETICS(_ENGLISH_SPELLING(fold_text(word)))
