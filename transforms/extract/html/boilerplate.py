"""Detects boilerplate by element attributes and by common phrases."""

import re
from enum import Enum, auto
from functools import lru_cache

from caribcheck.nlp.dates import parse_date
from caribcheck.transforms.extract.html.lines import HEADINGS, Line
from caribcheck.transforms.extract.html.markup import Element


class BlockRole(Enum):
    ARTICLE = auto()
    NEUTRAL = auto()
    # Sites misname blocks, so boilerplate can still be selected as the body if nothing scores higher.
    BOILERPLATE = auto()
    EXCLUDED = auto()


_TAG_ROLES = dict.fromkeys(("aside", "figcaption", "form", "header", "menu"), BlockRole.BOILERPLATE)
_TAG_ROLES |= dict.fromkeys(("dialog", "footer", "nav"), BlockRole.EXCLUDED)
_TAG_ROLES |= dict.fromkeys(("html", "body"), BlockRole.NEUTRAL)
# These patterns are searched for in a block's class, id and role, after splitting them into words.
_EXCLUDED = re.compile(r"cookie|consent|gdpr|cmplz|onetrust|^ *(?:comments?(?: area| list)?|(?:site )?footer) *$")
_BOILERPLATE = re.compile(
    r"comment(?!ar[yi])|comentario|disqus|sidebar|footer|related|relacionad|recommend|newsletter|subscri(?!ber)|signup"
    r"|promo(?!ted)|share|sharing|caption|credit|breadcrumb|byline|advert|sponsor|outbrain|taboola|popular|trending"
    r"|teaser|copyright|disclaimer|popup|modal|gallery|slideshow|carousel|pull ?quote|pagination|nocontent"
    r"|\b(?:ads?|nav|navbar|navigation|menu|tags|meta|author|autor|bio|social|widget|banner|rail|more|next|prev|date"
    r"|time|timestamp|hidden(?! (?:xs|sm|md|print))|login|dialog|complementary|toolbar|cta|excerpt|dek|video"
    r"|download app|app (?:section|download))\b"
)
_ARTICLE = re.compile(r"(?:article|entry|post|story|news|blog) ?(?:body|content|text)|field name body")
# Classes that describe the post or page rather than the block, and those of embedded posts and page builders.
_IGNORED_CLASSES = re.compile(
    r"(?<!\S)(?:(?:tag|category|author(?=-\S+ post)|has|with|no|is|format|topic|elementor|hs_cos)[-_]\S*"
    r"|(?i:social|twitter|instagram)\S{0,20}(?i:embed|tweet)\S*)"
)
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")


def classify_element(element: Element) -> BlockRole:
    if role := _TAG_ROLES.get(tag := element.tag):
        return role
    get_attribute = dict(element.items()).get
    if get_attribute("hidden") is not None or "display:none" in get_attribute("style", "").replace(" ", ""):
        return BlockRole.BOILERPLATE
    # A heading's id is generated from its text, so it is ignored.
    element_id = "" if tag in HEADINGS else get_attribute("id", "")
    label = f"{get_attribute('class', '')} {get_attribute('role', '')} {get_attribute('itemprop', '')} {element_id}"
    return classify_label(label[:1000])


@lru_cache(maxsize=4096)
def classify_label(label: str) -> BlockRole:
    words = _WORD_BOUNDARY.sub(" ", _IGNORED_CLASSES.sub("", label)).lower()
    if _EXCLUDED.search(words):
        return BlockRole.EXCLUDED
    if _BOILERPLATE.search(words):
        return BlockRole.BOILERPLATE
    return BlockRole.ARTICLE if _ARTICLE.search(words) else BlockRole.NEUTRAL


_CROSS_REFERENCE = re.compile(
    r"\W*(?:(?:read|see|watch)(?: (?:more|also|next))?|also (?:read|see)|related(?: \w+)?|more|don.t miss|photo|image"
    r"|(?:lea|lee|leer|vea) (?:también|más|además)|(?:le|te) puede interesar|foto|tags|(?:[àa] )?lire aussi"
    r"|lees ook) ?[:|>»]|(?:advert(?:isement)?|publicidad|publicité|share this\b.{0,20}|loading|(?:story|article)"
    r" continues\b.{0,30})\W*$|©|copyright ©|the post .* appeared first on"
    r"|(?:(?:this|our) (?:web)?site uses|we use|utilizamos|usamos|est[ea] (?:sitio|página|web)(?: web)? (?:utiliza|usa)"
    r"|nous utilisons des|ce site(?: web)? utilise des|(?:we|wij) gebruiken"
    r"|deze (?:web)?site (?:gebruikt|maakt gebruik van)) cookies",
    re.I,
)
# These mark the end of the article.
_END_MARKER = re.compile(
    r"(?:\d* ?(?:comments?|comentarios?|commentaires?|reacties)|leave a (?:reply|comment)|about the author)\W*$"
    r"|to (?:view|read|continue)\b.{0,40}\b(?:subscribe|log in|sign in)",
    re.I,
)
_CALL_TO_ACTION = re.compile(
    r"\b(?:subscribe|sign up|newsletter|click here|follow (?:us|him|her|@)|follow .{0,50} on (?:twitter|facebook|insta)"
    r"|our e-?paper|suscr[ií]b[ae]|s[ií]guenos|abonnez-vous|suivez-nous)",
    re.I,
)
_BYLINE = re.compile(r"(?:By|Por|Par|Door) [A-Z][^.:]*$|.{0,20}\b[Aa]go$|\S+@\S+$")


def trim_boilerplate(lines: list[Line]) -> list[Line]:
    """Returns `lines` without cross-references, the leading byline and date, and trailing calls to action."""
    content = [line for line in lines if not _is_cross_reference(line)]
    start = next((index for index, line in enumerate(content) if not _is_dateline(line)), len(content))
    end_indices = (index for index in range(start + 2, len(content)) if _END_MARKER.match(content[index].text))
    end = next(
        (index for index in end_indices if index > len(content) / 2 or len(content[index].text) > 40), len(content)
    )
    while end > start + 1 and _is_footer_line(content[end - 1]):
        end -= 1
    return content[start:end]


def _is_cross_reference(line: Line) -> bool:
    if len(line.text) < 300 and _CROSS_REFERENCE.match(line.text):
        return True
    return line.link_length > max(25, 0.9 * len(line.text)) and " " in line.text


def _is_dateline(line: Line) -> bool:
    text = line.text
    if len(text) > 60:
        return False
    return bool(_BYLINE.match(text) or (not re.search(r"[a-z]{3}[.!?]$", text) and parse_date(text)))


def _is_footer_line(line: Line) -> bool:
    element, text = line.block.element, line.text
    if element.tag in HEADINGS or line.link_length > (0.3 if element.tag == "li" else 0.8) * len(text):
        return True
    # An author's note: in italics, with an email address.
    is_note = not (element.text or "").strip() and len(element) == 1 and element[0].tag in ("em", "i")
    if is_note and re.search(r"\w@\w|\[email protected\]", text):
        return True
    return len(text) < 250 and (line.link_length > 0 or is_note) and bool(_CALL_TO_ACTION.search(text))
