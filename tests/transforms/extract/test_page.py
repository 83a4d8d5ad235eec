"""Tests the page parser on synthetic pages."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.crawlers.fetch.challenge import is_challenge
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.crawlers.source import Source
from caribcheck.transforms.extract.html.claims import FactCheck
from caribcheck.transforms.extract.page import UNREADABLE_REVIEW, read_page
from tests.support.fake_site import FILLER, render_article

URL = "https://news.example/2024/03/ferry-service-resumes-after-repairs/"
TITLE = "Ferry service resumes after repairs"
BODY = ["The ferry sailed again on Monday after a month in dry dock.", "Fares stay as they were, the port said."]
PARAGRAPHS = "".join(f"<p>{text}</p>" for text in BODY)
TEASER_TEXT = "Another story is told here at much greater length than the one that the page is about. " * 3
CARDS = "".join(
    f'<div class="c"><h3><a href="/{n}">Another story, number {n}</a></h3><p>{TEASER_TEXT}</p></div>' for n in "12345"
)
COOKIES = f'<div id="cookie-notice"><p>{"This notice is about your privacy and our partners. " * 20}</p></div>'
REVIEW = {
    "@type": "ClaimReview",
    "claimReviewed": "Salt water cures flu",
    "reviewRating": {"ratingValue": 5, "alternateName": "False"},
}
MICRODATA = """<div itemscope itemtype="http://schema.org/ClaimReview">{}
<div itemprop="itemReviewed" itemscope><meta itemprop="datePublished" content="2001-01-01"></div>
<time itemprop="datePublished" datetime="2024-03-04">Monday</time><p itemprop="claimReviewed">{}</p>
<p itemprop="reviewRating" itemscope><meta itemprop="alternateName" content="{}"></p></div>"""


def build_html(head="", body=PARAGRAPHS, title=TITLE, before="", after=""):
    article = f"<article><h1>{title}</h1><div>{body}</div></article>"
    return f"<html><head>{head}</head><body>{before}{article}{after}</body></html>"


def parse_test_page(*args, url=URL, source=None, **kwargs):
    return read_page(build_html(*args, **kwargs).encode(), url, "text/html", source)


def build_json_ld(value):
    return f'<script type="application/ld+json">{value if isinstance(value, str) else json.dumps(value)}</script>'


def build_meta_tag(name, content):
    return f'<meta property="{name}" content="{content}">'


def get_ratings(page):
    return [(check.claim, check.rating) for check in page.fact_checks]


def test_two_sentence_body_is_an_article():
    page = parse_test_page()
    assert (page.url, page.problem, page.title, page.body) == (URL, None, TITLE, "\n".join(BODY))


@pytest.mark.parametrize("position", ["before", "after"])
@pytest.mark.parametrize(
    "boilerplate",
    [
        COOKIES,
        f"<div>{CARDS}</div>",
        f"<aside><p>{TEASER_TEXT}</p></aside>",
        f'<div id="comments">{f"<p>{TEASER_TEXT}</p>" * 30}</div>',
    ],
    ids=["cookies", "teasers", "aside", "comments"],
)
def test_longer_boilerplate_is_not_the_body(boilerplate, position):
    page = parse_test_page(**{position: boilerplate})
    assert (page.problem, page.body) == (None, "\n".join(BODY))


@pytest.mark.parametrize(
    "boilerplate",
    [
        "<figure><img><figcaption>The ferry at its berth.</figcaption></figure>",
        '<p><img><span class="wp-caption-text">The ferry at its berth.</span></p>',
        '<p>Read more: <a href="/x">Port</a> fees rise</p>',
        '<ul><li><a href="/x">Port fees rise</a></li><li><a href="/y">New crane</a></li></ul>',
        '<div class="shareButtons">Tell a friend</div><script>let x</script><style>p {}</style>',
        f"<p>{BODY[0]}</p>",
    ],
)
def test_inline_boilerplate_is_removed(boilerplate):
    assert parse_test_page(body=f"<p>{BODY[0]}</p>{boilerplate}<p>{BODY[1]}</p>").body == "\n".join(BODY)


@pytest.mark.parametrize(
    "footer",
    [
        f"<h3>Comments</h3><p>{TEASER_TEXT}</p>",
        f"<p>To read the rest, please subscribe.</p><p>{TEASER_TEXT}</p>",
        '<p><a href="/n">Sign up</a> for our morning briefing and never miss a thing.</p>',
        "<p><em>Ana Lee writes about ships. Write to her at ana@news.example</em></p>",
    ],
)
def test_bylines_and_calls_to_action_are_removed(footer):
    assert parse_test_page(body=f"<p>By Ana Lee</p><p>4 March 2024</p>{PARAGRAPHS}{footer}").body == "\n".join(BODY)


def test_multi_part_body_is_extracted_completely():
    sections = [
        [f"Part {section} of the story has this as its sentence number {n}." for n in range(3)] for section in range(3)
    ]
    body = "<div>Advertisement</div>".join(
        f'<div class="part"><p>{"</p><p>".join(section)}</p></div>' for section in sections
    )
    assert parse_test_page(body=body).body.splitlines() == [text for section in sections for text in section]


def test_word_boundaries_are_preserved():
    leading_html = (
        '<div><span class="dropcap">W</span>omen <b>sail</b>ed the fer&shy;ry back to port<br>on Monday</div>'
    )
    trailing_html = "at noon, to the cheers of a crowd<p><span>Claim</span>Fares rose by half in a year</p>"
    assert parse_test_page(body=leading_html + trailing_html).body.splitlines() == [
        "Women sailed the ferry back to port",
        "on Monday",
        "at noon, to the cheers of a crowd",
        "Claim Fares rose by half in a year",
    ]


@pytest.mark.parametrize(
    "head",
    [
        build_json_ld({"@type": "NewsArticle", "articleBody": PARAGRAPHS}),
        build_meta_tag("ArticleText", "\n".join(BODY)),
    ],
    ids=["json-ld", "meta"],
)
def test_body_is_read_from_metadata(head):
    assert parse_test_page(head, body="", after=COOKIES).body == "\n".join(BODY)


@pytest.mark.parametrize(
    ("declared_title", "heading", "expected"),
    [
        ("Ferry sails again - Harbour News", "", "Ferry sails again"),
        ("Harbour News | Ferry sails again", "", "Ferry sails again"),
        ("Ferry sails again | Local | Some Other Name", "", "Ferry sails again"),
        ("Ferry sails again - Some Other Name", "Ferry sails again", "Ferry sails again"),
        ("FAKE NEWS: Ferry sank - Harbour News", "", "FAKE NEWS: Ferry sank"),
        ("Ferry sank on Monday - FALSE - Harbour News", "", "Ferry sank on Monday - FALSE"),
        ("Ferry sank on Monday | False | Harbour News", "", "Ferry sank on Monday | False"),
        ("Ferry sank on Monday - FALSE", "Ferry sank on Monday", "Ferry sank on Monday - FALSE"),
        ("Ferry sank on Monday", "Ferry sank on Monday - FALSE", "Ferry sank on Monday - FALSE"),
        ("Ferry sails again - port is glad", "Harbour News", "Ferry sails again - port is glad"),
        ("Ferry sails to Mayag&amp;uuml;ez", "Log in", "Ferry sails to Mayagüez"),
    ],
)
def test_title_is_extracted(declared_title, heading, expected):
    assert (
        parse_test_page(
            f"<title>{declared_title}</title>{build_meta_tag('og:site_name', 'Harbour News')}", title=heading
        ).title
        == expected
    )


@pytest.mark.parametrize(
    ("page_options", "expected"),
    [
        ({"head": build_meta_tag("article:published_time", "2024-03-04T22:00:00-04:00")}, "2024-03-05T02:00"),
        (
            {"head": build_meta_tag("article:published_time", "2024-03-04 10:00"), "url": f"{URL}2020/01/02/"},
            "2024-03-04T15:00",
        ),
        ({"head": build_json_ld({"@type": "NewsArticle", "datePublished": "4 Ago 2024"})}, "2024-08-04T00:00"),
        ({"body": f'<p><time datetime="2024-03-04T10:00Z">6 hours ago</time></p>{PARAGRAPHS}'}, "2024-03-04T10:00"),
        ({"body": f"<p>20th July 2024</p>{PARAGRAPHS}"}, "2024-07-20T00:00"),
        ({"url": "https://news.example/2024/3/4/ferry"}, "2024-03-04T00:00"),
        ({"body": f"<p>6 hours ago</p>{PARAGRAPHS}"}, None),
        ({"body": f"<p>It sank on 3 May 2019, the port said.</p>{PARAGRAPHS}"}, None),
        ({"before": '<header><time datetime="2025-03-19">March 19, 2025</time></header>'}, None),
        ({"after": f"<div>{CARDS.replace('<p>', '<p>May 1, 2020</p><p>')}</div>"}, None),
    ],
)
def test_date_is_extracted(page_options, expected):
    source = Source(name="news", title="News", timezone="America/Jamaica")
    assert parse_test_page(**page_options, source=source).published == (expected and f"{expected}:00+00:00")


@pytest.mark.parametrize(
    "page_options",
    [
        {"head": build_json_ld([{"@type": "Article", "author": {"@id": "#a"}}, {"@id": "#a", "name": "Ana Lee"}])},
        {"head": build_json_ld({"@type": "Article", "author": "Harbour News", "creator": ["Ana Lee"]})},
        {"head": build_meta_tag("author", "By Ana Lee")},
        {"body": f'<p><a href="/author/al/">Ana Lee</a></p>{PARAGRAPHS}'},
        {"body": f"<p>Por Ana Lee, reportera</p>{PARAGRAPHS}"},
    ],
)
def test_author_is_extracted(page_options):
    assert parse_test_page(**page_options).author == "Ana Lee"


def test_section_includes_genre():
    assert (
        parse_test_page(build_json_ld({"@type": "OpinionNewsArticle", "articleSection": ["Local"]})).section
        == "Local, opinion"
    )


@pytest.mark.parametrize(
    ("fetched_url", "declared_url", "is_accepted"),
    [
        (f"{URL}amp/", URL, True),
        (URL.replace("//", "//m."), URL, True),
        (f"{URL}?ref=home", URL, True),
        ("https://news.example/ferry.amp.html", "https://news.example/ferry.html", True),
        ("https://news.example/?p=12", URL, True),
        ("https://news.example/node/12", URL, True),
        ("https://news.example/old-slug/178227", "https://news.example/new-slug/178227", True),
        (None, URL, True),
        (None, "https://news.example/", False),
        (URL, "https://news.example/", False),
        (URL, "https://news.example/2024/03/", False),
        (URL, "https://news.example/latest-news-from-the-islands/", False),
        (URL, URL.replace("news.example", "wire.example"), False),
        (URL, "http://[", False),
        ("https://news.example/story.php?id=7", "https://news.example/story.php", False),
        ("https://news.example/?ifcn_misinformation=a", "https://news.example/ifcn-covid-19-misinformation/", False),
        ("https://news.example/?ifcn_misinformation=a", "https://news.example/?ifcn_misinformation=b", False),
    ],
)
def test_canonical_url_is_validated(fetched_url, declared_url, is_accepted):
    assert parse_test_page(f'<link rel="canonical" href="{declared_url}">', url=fetched_url).url == (
        declared_url if is_accepted else fetched_url
    )


def test_canonical_may_be_relative_and_tracking_is_dropped():
    assert (
        parse_test_page('<link rel="canonical" href="/a/b">', url="https://news.example/amp/a/b").url
        == "https://news.example/a/b"
    )
    assert parse_test_page(url=f"{URL}?traffic_source=rss#top").url == URL


@pytest.mark.parametrize(
    "head",
    [
        build_json_ld(REVIEW),
        build_json_ld([{"@type": "WebSite"}, REVIEW]),
        build_json_ld({"@graph": [REVIEW | {"@type": ["Review", "ClaimReview"]}]}),
        build_json_ld({"@type": "WebPage", "mainEntity": {"review": [REVIEW]}}),
        build_json_ld(REVIEW | {"reviewRating": [{"name": "False"}], "url": URL.removeprefix("https://")}),
        build_json_ld(
            REVIEW | {"claimReviewed": "<p>Salt <b>water</b>&nbsp;cures flu</p>", "url": "https://news.example/"}
        ),
        build_json_ld('{"a": oops}') + build_json_ld("[" * 100_000) + build_json_ld(REVIEW),
        build_json_ld(json.dumps(REVIEW) + ";"),
        build_json_ld(json.dumps(REVIEW).replace("Salt ", "Salt\n\t\x0b")),
        build_json_ld(json.dumps(REVIEW).replace('"', "&quot;")),
        build_json_ld(json.dumps(REVIEW).replace('"', "&#34;")),
        build_json_ld(json.dumps(REVIEW).replace('"', "&amp;#x22;")),
        build_json_ld(json.dumps(REVIEW).replace('"', "'")),
        build_json_ld(json.dumps(REVIEW).replace(", ", " ")[:-2]),
        build_json_ld(json.dumps(REVIEW).replace("}", ",}")),
        build_json_ld(REVIEW | {"claimReviewed": {"@type": "Claim", "text": "Salt water cures flu"}}),
        build_json_ld(REVIEW | {"claimReviewed": None, "itemReviewed": {"text": "Salt water cures flu"}}),
        build_json_ld(REVIEW | {"reviewRating": {"ratingValue": "False"}}),
        MICRODATA.format("", "Salt water cures flu", "False")
        .replace("itemprop", "property")
        .replace("itemscope itemtype", "typeof")
        .replace("itemscope", "typeof"),
        build_json_ld(f"//<![CDATA[\n{{}}{json.dumps(REVIEW)}\n//]]>"),
        build_json_ld(REVIEW) * 2 + MICRODATA.format("", "Salt water cures flu", "False"),
    ],
    ids=lambda head: str(len(head)),
)
def test_claim_review_variants_are_parsed(head):
    page = parse_test_page(head, body="")
    assert (page.problem, get_ratings(page), page.fact_checks[0].url) == (
        None,
        [("Salt water cures flu", "False")],
        None,
    )


@pytest.mark.parametrize(
    "change", [{"reviewRating": {"ratingValue": 1}}, {"reviewRating": 1}, {"claimReviewed": " "}, {"claimReviewed": {}}]
)
def test_review_requires_claim_and_textual_rating(change):
    page = parse_test_page(build_json_ld(REVIEW | change))
    assert (page.problem, page.fact_checks) == (UNREADABLE_REVIEW, [])


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("<?php echo ClaimReview; ?> claimReviewed", UNREADABLE_REVIEW),
        (json.dumps(REVIEW).replace("Salt water cures flu", 'He said "no", then "yes": today'), UNREADABLE_REVIEW),
        (json.dumps(REVIEW)[:-1] + " x" * 30_000, UNREADABLE_REVIEW),
        (REVIEW | {"claimReviewed": "", "reviewRating": {"alternateName": ""}}, None),
        ({"@type": "NewsArticle", "description": "Google retires ClaimReview markup"}, None),
    ],
    ids=["no json", "cut claim", "too long", "blank template", "mention"],
)
def test_unreadable_claim_review_is_a_problem(script, problem):
    page = parse_test_page(build_json_ld(script))
    assert (page.problem, page.fact_checks, page.title) == (problem, [], TITLE)


@given(st.integers(0, 3), st.integers(4, 6), st.sampled_from(["", ",", ".", ":"]))
def test_claim_with_unescaped_quotes_is_complete(start, end, punctuation):
    words = ["the", "minister", "said", "that", "ports", "close", "on", "Monday"]
    words[start], words[end] = f'"{words[start]}', f'{words[end]}"{punctuation}'
    page = parse_test_page(build_json_ld(json.dumps(REVIEW).replace("Salt water cures flu", " ".join(words))))
    assert get_ratings(page) == [(" ".join(words), "False")]


@pytest.mark.parametrize(
    "tags", ["<div>" * 2100, "<b>" * 2100 + "</b>" * 2100, "<table><tr><td a:b=1>\x01" * 800], ids=len
)
def test_page_is_read_after_deep_nesting(tags):
    page = parse_test_page(before=tags, after=build_json_ld(REVIEW))
    assert (page.title, page.body, get_ratings(page)) == (TITLE, "\n".join(BODY), [("Salt water cures flu", "False")])


def test_fact_check_past_the_nesting_limit_is_a_problem():
    assert parse_test_page(after="<b>" * 60_000 + build_json_ld(REVIEW)).problem == "too deeply nested"


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ('<time class="updated" datetime="2025-11-20">a</time> <time datetime="2021-04-06">b</time>', "2021-04-06"),
        ('<p>Zuletzt geändert <time datetime="2025-11-20">a</time> <time datetime="2021-04-06">b</time>', "2021-04-06"),
        ('<p>Última actualización: <time datetime="2025-11-20">ayer</time></p><p>6 de abril de 2021</p>', "2021-04-06"),
        ("<p>Mis à jour le 20 novembre 2025 - Publié le 6 avril 2021</p>", "2021-04-06"),
        ("<dl><dt>Updated</dt><dd>20 November 2025</dd><dt>Posted</dt><dd>6 April 2021</dd></dl>", "2021-04-06"),
        ('<p><time class="entry-date published updated" datetime="2021-04-06">a</time></p>', "2021-04-06"),
        ('<p><time itemprop="dateModified" datetime="2025-11-20">20 November 2025</time></p>', None),
        ("<p>Updated 20 November 2025</p>", None),
    ],
)
def test_update_date_is_not_the_publication_date(byline, expected):
    assert parse_test_page(body=byline + PARAGRAPHS).published == (expected and f"{expected}T00:00:00+00:00")


@pytest.mark.parametrize("prefix", ["https://web.archive.org/web/20210406120000/", "/web/20210406120000/"])
@pytest.mark.parametrize("url", [None, f"https://web.archive.org/web/2021id_/{URL}?ref=home"])
def test_wayback_page_has_its_original_url(prefix, url):
    head = f'<link rel="canonical" href="{prefix}{URL}">' + build_json_ld(REVIEW | {"url": prefix + URL})
    page = parse_test_page(head, url=url)
    assert (page.url, page.fact_checks[0].url) == (URL, None)


def test_multiple_reviews_keep_raw_keys():
    second_review = REVIEW | {
        "claimReviewed": " Bos&eacute;  sang ",
        "url": "https://news.example/b",
        "datePublished": "2024-03-04",
    }
    page = parse_test_page(
        build_json_ld([REVIEW, second_review]), after=MICRODATA.format("", "Rum cures flu", "Mostly false")
    )
    assert page.fact_checks[1:] == [
        FactCheck(" Bos&eacute;  sang ", "Bosé sang", "False", "2024-03-04T00:00:00+00:00", "https://news.example/b"),
        FactCheck("Rum cures flu", "Rum cures flu", "Mostly false", "2024-03-04T00:00:00+00:00"),
    ]


@pytest.mark.parametrize(
    "value",
    [
        REVIEW,
        [REVIEW],
        {"@type": "DataFeedItem", "item": [REVIEW]},
        {"text": "Salt water cures flu", "claimReview": [{"textualRating": "False", "url": URL}, None]},
    ],
)
def test_json_response_is_parsed(value):
    page = read_page(json.dumps(value).encode(), URL, "application/ld+json; charset=utf-8")
    assert (page.problem, page.title, page.body, get_ratings(page)) == (
        None,
        "",
        "",
        [("Salt water cures flu", "False")],
    )


def test_poynter_is_split_on_the_first_colon_only():
    header = '<p class="entry-content__text--topinfo">2020/04/03 | Cuba, Spain</p>'
    content = f'{header}<h1 class="entry-title"><span>FALSE:</span> Doctor: gargle at 10:30</h1>'
    content += '<p class="entry-content__text--org">Fact-checked by: AFP</p>'
    content += '<p class="entry-content__text--explanation">Explanation: It has no effect</p>'
    page = read_page(
        content.encode(), "https://www.poynter.org/?ifcn_misinformation=a", source=load_builtin_sources()["poynter"]
    )
    claim = "Doctor: gargle at 10:30"
    details = {"places": "Cuba, Spain", "publisher": "AFP", "explanations": ["It has no effect"]}
    assert page.fact_checks == [FactCheck(claim, claim, "FALSE", "2020-04-03T00:00:00+00:00", **details)]


def test_first_matching_layout_is_combined_with_generic_parser():
    layouts = [{"body": ".gone", "author": "h1"}, {"author": ".who", "drop": ".plug"}, {"author": "h1"}]
    page = parse_test_page(
        body=f'{PARAGRAPHS}<p class="plug">{TEASER_TEXT}</p>',
        before='<p class="who">Ana Lee</p>',
        source=Source(name="news", title="News", layouts=layouts),
    )
    assert (page.title, page.author, page.body) == (TITLE, "Ana Lee", "\n".join(BODY))


def test_legacy_loop_news_layout_is_parsed():
    header = f'<p>March 19, 2025</p><span class="field--name-title">{TITLE}</span>'
    content = f'{header}<div>{PARAGRAPHS}</div><span class="date-tp-4">April 12, 2020</span>'.encode()
    page = read_page(content, "http://www.looptt.com/content/ferry", source=load_builtin_sources()["loop-news"])
    assert (page.title, page.body, page.published) == (TITLE, "\n".join(BODY), "2020-04-12T00:00:00+00:00")


def test_unmatched_layout_falls_back_to_generic_parser():
    assert parse_test_page(source=load_builtin_sources()["loop-news"]) == parse_test_page()


@pytest.mark.parametrize(
    ("page_options", "problem"),
    [
        ({"body": "", "after": f"{COOKIES}<footer><p>{TEASER_TEXT}</p></footer>"}, "empty page"),
        ({"body": f"<noscript>{TEASER_TEXT}</noscript><div>Loading</div>"}, "empty page"),
        ({"title": "Oops! That page can’t be found."}, "soft 404"),
        ({"title": "", "head": "<title>Página no encontrada - El Faro</title>"}, "soft 404"),
        ({"title": "Error 404"}, "soft 404"),
        ({"title": "Missing boy not found"}, None),
        ({"title": "404 new cases"}, None),
        ({"title": "Crime", "body": CARDS, "head": build_meta_tag("og:type", "article")}, "listing page"),
        ({"url": "https://news.example/category/crime/"}, "listing page"),
        ({"body": CARDS, "head": build_meta_tag("article:published_time", "2024-03-04")}, None),
        ({"title": "Page not found", "head": build_json_ld(REVIEW)}, None),
    ],
)
def test_non_article_page_is_classified(page_options, problem):
    assert parse_test_page(**page_options).problem == problem


def test_teaser_cards_marked_up_as_reviews_are_a_listing():
    link = '<h2><a itemprop="url" href="https://news.example/{0}">Does remedy {0} cure the flu?</a></h2>'
    cards = "".join(
        MICRODATA.format(link.format(n), f"Remedy {n} cures the flu in a single day", "False") for n in "123"
    )
    page = parse_test_page(title="Our latest fact-checks", body=cards)
    assert (page.problem, page.fact_checks) == ("listing page", [])


@pytest.mark.parametrize(
    "content",
    [
        "<title>Just a moment...</title>",
        "<title>Attention Required! | Cloudflare</title>",
        "<title>news.example</title><script>window._cf_chl_opt={}</script>",
        "<title>Sucuri WebSite Firewall - Access Denied</title>",
        "<script>var sucuri_cloudproxy_js=''</script>",
        "<iframe>Request unsuccessful. Incapsula incident ID: 1-2</iframe>",
        '<script src="/_Incapsula_Resource?SWJIYLWA=1"></script><body></body>',
        "<HTML><HEAD>\n<TITLE>Access Denied</TITLE></HEAD>",
        '<div id="px-captcha"></div>',
    ],
)
def test_challenge_page_is_detected(content):
    assert read_page(content.encode(), URL).problem == "challenge page"


@pytest.mark.parametrize(
    "content",
    [
        f'{PARAGRAPHS}<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script><div class="g-recaptcha">',
        f'<script src="/_Incapsula_Resource?SWJIYLWA=1"></script>{PARAGRAPHS}',
        "<title>Access denied to beach, say vendors</title><p>Verify you are human, the captcha said.</p>",
        build_html("<title>Just a moment</title>", "<p>Incapsula incident ID, it read.</p>"),
        '[{"content": "<title>Just a moment...</title>"}]',
    ],
)
def test_ordinary_page_is_not_a_challenge(content):
    assert not is_challenge(content.encode())


@pytest.mark.parametrize(
    ("head", "encoding", "content_type"),
    [
        ("", "utf-8", ""),
        ("", "utf-16", "text/html; charset=utf-8"),
        ("", "cp1252", "text/html; charset=iso-8859-1"),
        ("", "cp1252", "text/html"),
        ('<meta charset="windows-1252">', "cp1252", "text/html; charset=nonsense"),
        ("", "utf-8", "text/html; charset=iso-8859-1"),
    ],
)
def test_character_encoding_is_detected(head, encoding, content_type):
    text = "Bosé cantó en la bahía “sin micrófono” el sábado"
    page = read_page(build_html(head, f"<p>{text}.</p>", text).encode(encoding), URL, content_type)
    assert (page.title, page.body) == (text, f"{text}.")


def test_body_is_found_in_malformed_html():
    assert (
        parse_test_page(before="</body></html>").body == parse_test_page(before="<div>" * 1000).body == "\n".join(BODY)
    )


@pytest.mark.parametrize("word_count", range(997, 1002))
def test_script_resembling_oversized_tag_is_terminated(word_count):
    assert parse_test_page(before=f"<script>a<b{' c' * word_count}</script>").body == "\n".join(BODY)


PATHOLOGICAL_MARKUP = {
    "nested": "<div>some words that are long enough to count" * 20_000,
    "attributes": f"<p {' '.join(f'a{n}=1' for n in range(100_000))}>",
    "microdata": '<div itemscope itemtype="ClaimReview"><p itemprop="claimReviewed">a' * 5000,
    "json": build_json_ld('{"a":' * 100_000) + build_json_ld("[" * 900 + "]" * 900) + build_json_ld("9" * 10_000),
    "fragment": build_json_ld({"@type": "Article", "articleBody": "<div>a</b>" * 50_000}),
    "entities": f"<p>&{'amp;' * 100_000}</p>",
    "surrogate": build_json_ld(REVIEW | {"claimReviewed": "\ud800 a"}),
    "brackets": "<a" * 100_000,
}


def assert_valid_page(page):
    json.dumps(asdict(page), ensure_ascii=False).encode()
    assert page.problem or page.fact_checks or (page.title and page.body)


@pytest.mark.parametrize("name", PATHOLOGICAL_MARKUP)
def test_pathological_markup_gives_valid_page(name):
    assert_valid_page(parse_test_page(body=PATHOLOGICAL_MARKUP[name]))


FRAGMENTS = [
    *build_html(build_json_ld(REVIEW) + build_meta_tag("og:url", URL), after=CARDS + COOKIES + MICRODATA)
    .encode()
    .split(b">"),
    b"\0",
]
KEYS = "@type @id @value name author creator publisher headline articleBody articleSection datePublished url text"
KEYS += " claimReviewed reviewRating alternateName claimReview textualRating"
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=9) | st.sampled_from(["NewsArticle", URL, "http://[", "2024-03-04"]),
    lambda children: (
        st.lists(children, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), children, max_size=5)
    ),
    max_leaves=12,
)


@given(
    st.binary() | st.lists(st.sampled_from(FRAGMENTS), min_size=5, max_size=80).map(b">".join),
    st.sampled_from([None, URL, "", "http://["]),
    st.sampled_from(["", "application/json", "text/html; charset=utf-16"]),
)
def test_any_bytes_give_valid_page(content, url, content_type):
    assert_valid_page(read_page(content, url, content_type))


@given(st.dictionaries(st.sampled_from(KEYS.split()), JSON, max_size=6))
def test_any_json_ld_gives_valid_page(node):
    assert_valid_page(parse_test_page(build_json_ld([{"@type": "NewsArticle"} | node, REVIEW | node])))


@given(st.lists(st.tuples(st.integers(1, 12), st.sampled_from(["b", "em", "span", "font"])), max_size=8))
def test_inline_markup_never_changes_the_words(spans):
    remainder, markup = BODY[0], ""
    for length, tag in spans:
        markup, remainder = f"{markup}<{tag}>{remainder[:length]}</{tag}>", remainder[length:]
    assert parse_test_page(body=f"<p>{markup}{remainder}</p>").body == BODY[0]


@pytest.mark.parametrize(
    ("title", "problem"),
    [
        ("Under maintenance", "soft 404"),
        ("Account Suspended | Host", "soft 404"),
        ("Error establishing a database connection", "soft 404"),
        ("Subscribe to read", "soft 404"),
        ("Bridge under maintenance", None),
        ("Coming soon - a new ferry for Tobago", None),
    ],
)
def test_error_page_titles_are_soft_404(title, problem):
    assert read_page(render_article(title).encode(), "https://news.test/a-b-c").problem == problem


def test_cookie_notice_is_removed_from_body():
    markup = render_article("Sube el pasaje").replace(
        "</h1>", "</h1><p>Utilizamos cookies para mejorar su experiencia.</p>"
    )
    assert read_page(markup.encode(), None).body.startswith(FILLER)
