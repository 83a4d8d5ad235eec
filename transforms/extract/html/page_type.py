"""Detects pages that return HTTP 200 but contain no article."""

import re

from caribcheck.core.text.normalize import fold_text
from caribcheck.transforms.extract.html.canonical import is_index_url
from caribcheck.transforms.extract.html.metadata import PageMetadata

# Matches the entire title, up to the site name: "Missing boy not found" is news.
_NOT_FOUND = re.compile(
    r"(?>(?:\W|oops|ups|sorry|error|erreur|404)*)(?:(?:the |that |this |la |cette )?"
    r"(?:page|pagina|article|articulo|content|contenido|file|nothing|post)? ?"
    r"(?:(?:not |could not be |cannot be |can't be |was not )?found|does(?: not|n't) exist|no encontrad[ao]|no existe"
    r"|no se (?:ha )?(?:encontro|encontrado|encuentra)(?: la pagina)?|non trouvee?|introuvable|n'existe pas"
    r"|niet gevonden|nao encontrada)(?:\W|error|404)*(?:$|(?<=[-–—|] ).*)|(?:(?<=404)|(?<=404 error))$)"
)
_OUT_OF_SERVICE = re.compile(
    r"\W*(?:(?:(?:this |the )?(?:web)?site (?:is )?)?(?:currently )?(?:under|down for|undergoing) (?:scheduled )?"
    r"(?:maintenance|construction)|maintenance(?: mode)?|(?:sitio |site )?en (?:mantenimiento|maintenance)|in onderhoud"
    r"|we.ll be (?:right )?back(?: soon| shortly)?|coming soon|briefly unavailable for scheduled maintenance.*"
    r"|(?:this )?account (?:has been )?suspended|cuenta suspendida|(?:this )?domain (?:name )?(?:is |may be )?for sale"
    r"|error establishing a (?:database|redis) connection|database error|no results(?: found)?|sin resultados"
    r"|(?:50[0-4] )?(?:service (?:temporarily )?unavailable|internal server error|bad gateway)|something went wrong"
    r"|(?:subscribe|log ?in|sign in)(?: now| to (?:read|continue)(?: reading| more)?)?|suscribete|iniciar sesion"
    r"|abonnez-vous)\W*(?:$|(?<=\| ).*)"
)
_PASSWORD_FIELD = re.compile(r"""type=["']?password""")
_PAYWALL_PROPERTY = re.compile(r'isAccessibleForFree"\s*:\s*"?[Ff]alse')


def is_gated(html: str) -> bool:
    """Returns whether the page has a login form or declares a paywall. Many complete articles also do."""
    return ("password" in html and bool(_PASSWORD_FIELD.search(html))) or bool(_PAYWALL_PROPERTY.search(html))


def is_soft_404(titles: list[str], body: str) -> bool:
    patterns = (_NOT_FOUND, _OUT_OF_SERVICE)
    return len(body) < 2000 and any(pattern.fullmatch(fold_text(title)) for title in titles for pattern in patterns)


def is_listing(url: str | None, metadata: PageMetadata, has_only_teasers: bool) -> bool:
    # Some sites set `og:type` to article on every page, but only an article has its own publication date.
    dates = {date for article in metadata.articles if isinstance(date := article.get("datePublished"), str)}
    if len(dates) in (1, 2) or metadata.get_tag("article:published_time"):
        return bool(url and is_index_url(url) and has_only_teasers)
    is_collection = not metadata.types.isdisjoint({"CollectionPage", "SearchResultsPage"})
    return has_only_teasers or is_collection or bool(url and is_index_url(url))
