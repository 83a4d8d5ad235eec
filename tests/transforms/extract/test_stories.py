"""Tests how captures become rows: junk, edits, moves and order. The pages are model-written."""

import json
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pandas as pd
import pytest

from caribcheck.cache.item_cache import ItemCache
from caribcheck.core.records.reviews import Decision, Reviews
from caribcheck.core.records.schema import compute_claim_id
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.warc import Download, get_record_key, serialize_record
from caribcheck.transforms.extract.latest_pages import read_latest_pages
from caribcheck.transforms.extract.stage import extract_items

HOST = "https://news.test"
SOURCE = Source(name="news", title="News", url=f"{HOST}/", presume_real=True)
NOW = datetime.now(UTC)
TITLE = "Ferry sinks off Tobago during storm"
BODY = (
    "A ferry sank off Tobago on Monday during a storm, and the coast guard rescued all forty passengers.",
    "The captain told investigators that a wave broke the forward ramp shortly after the vessel left Scarborough.",
    "Divers will inspect the wreck next week, while a chartered catamaran carries commuters between the islands.",
    "The transport ministry promised compensation for lost luggage and vehicles before the end of the month.",
)
OTHER_TITLES = ["Cocoa harvest beats forecast", "Teachers accept salary offer", "Airport opens second runway"]
WORDS = "council market rain school bridge clinic farmers budget court festival harbour police voters hotel".split()  # noqa: SIM905
MAINTENANCE = (
    "We are improving our systems",
    ["Our engineers are working on the website, which will be available again shortly. Thank you for waiting."],
)
JUNK_PAGES = {
    "maintenance": MAINTENANCE,
    "paywall": ("Contenido exclusivo para socios", ["Hágase socio hoy y lea sin límites todo nuestro periodismo."]),
    "teaser": ("Lees verder met een abonnement", [BODY[0], "Neem vandaag nog een abonnement en lees alles."]),
    "login": ("Konekte sou kont ou", ["Antre non ou ak modpas ou pou ou ka kontinye li jounal la chak jou."]),
    "parked": ("news.test", ["Ce nom de domaine a expiré et peut être acheté auprès de notre bureau. " * 3]),
    "home": ("The voice of the islands", [TITLE + ".", BODY[0], *(f"{text}, we report." for text in OTHER_TITLES)]),
    "echo": ("Something is not right here", ["We could not load /ferry-sinks-off-tobago-during-storm at this time."]),
}


def render_page(title=TITLE, paragraphs=BODY, date="2024-03-04", rating=None, extra="", tag="article"):
    head = f'<meta property="article:published_time" content="{date}">' if date else ""
    if rating:
        review = {"@type": "ClaimReview", "claimReviewed": "A ferry sank", "reviewRating": {"alternateName": rating}}
        head += f'<script type="application/ld+json">{json.dumps(review)}</script>'
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return f"<meta charset=utf-8><title>{title}</title>{head}<{tag}><h1>{title}</h1>{body}</{tag}>{extra}"


def generate_body(seed):
    rng = random.Random(seed)
    return [f"The {' '.join(rng.choices(WORDS, k=16))}." for _ in range(4)]


def render_other_stories():
    return {f"/other/{index}": render_page(title, generate_body(index)) for index, title in enumerate(OTHER_TITLES)}


class ArchiveBuilder:
    def __init__(self, root):
        self.root, self.archive = root, Archive(Workspace(root))

    def write_warc(self, pages, clock=None, link=None, headers=None):
        file, headers = self.root / "new.warc.gz", {"Content-Type": "text/html"} | (headers or {})
        urls = {path if "://" in path else HOST + path: html for path, html in pages.items()}
        records = (
            serialize_record(Download(url, headers, html.encode(), clock), get_record_key(link or url), "")
            for url, html in urls.items()
        )
        file.write_bytes(b"".join(records))
        return file

    def crawl_pages(self, pages, **options):
        return self.archive.add_crawled_file("news", self.write_warc(pages, **options))

    def import_pages(self, pages, is_public=True, **options):
        self.archive.add_warc(self.write_warc(pages, **options), is_public)

    def extract_rows(self, **options):
        captures, cache = list(self.archive.iter_captures()), ItemCache(self.root / "cache", "")
        items, articles, self.stats = extract_items(captures, [], {"news": SOURCE}, False, cache, **options)
        self.articles = pd.concat(articles)
        assert self.stats.items_in == len(captures)
        return items

    def list_refetched_paths(self):
        pages = read_latest_pages(self.archive, SOURCE, 10)
        return sorted(response.url.removeprefix(HOST) for response, page in pages.items() if page.problem)


@pytest.fixture
def site(tmp_path):
    return ArchiveBuilder(tmp_path)


@pytest.mark.parametrize("date", ["2024-03-04", None])
@pytest.mark.parametrize("name", JUNK_PAGES)
def test_junk_never_replaces_a_story(site, name, date):
    site.crawl_pages({"/1": render_page(date=date)})
    site.crawl_pages({"/1": render_page(*JUNK_PAGES[name], date=date)})
    assert site.extract_rows()["text"].tolist() == [TITLE]
    assert site.articles["body"].tolist() == ["\n".join(BODY)]
    assert site.list_refetched_paths() == ["/1"]


@pytest.mark.parametrize(
    "page",
    [
        render_page(TITLE, [BODY[0], "Subscribe to our newspaper for the rest."]),
        render_page(f"Members only: {TITLE}", ["Sign in below to read this."], extra='<input type="password">'),
        render_page(f"{TITLE} (subscribers)", ["Take out a subscription to read this."], date=None),
        render_page(TITLE, ["Our engineers are working on the website. " * 10]),
    ],
    ids=["teaser", "login", "suffix", "overlay"],
)
def test_paywall_with_the_headline_keeps_the_body(site, page):
    site.crawl_pages({"/1": render_page()})
    site.crawl_pages({"/1": page})
    assert site.extract_rows()["text"].tolist() == [TITLE]
    assert site.articles["body"].tolist() == ["\n".join(BODY)]


@pytest.mark.parametrize(
    ("title", "paragraphs"),
    [
        ("Forty people rescued at sea", BODY),
        ("Ferry sinks off Tobago, two missing", generate_body(1)),
        ("Captain blames broken ramp", (*BODY[1:3], "The passengers who were rescued have returned to their homes.")),
        (f"RETRACTED: {TITLE}", ["This article did not meet our standards, and has been withdrawn."]),
        ("Correction", ["We reported that a ferry sank off Tobago in a storm. It did not, and we apologise."]),
        (TITLE, ["The ferry that sank in the storm off Tobago has been raised, and is being towed to port."]),
    ],
)
def test_edit_or_retraction_replaces_a_story(site, title, paragraphs):
    site.crawl_pages({"/1": render_page()})
    site.crawl_pages({"/1": render_page(*MAINTENANCE, date=None)})
    site.crawl_pages({"/1": render_page(title, paragraphs)})
    assert site.extract_rows()["text"].tolist() == [title]
    assert site.articles["body"].tolist() == ["\n".join(paragraphs)]
    assert site.list_refetched_paths() == []


@pytest.mark.parametrize("date", [None, "2024-05-05"])
@pytest.mark.parametrize("paths", [["/7", "/8", "/9"], ["/1", "/9"]])
def test_placeholder_with_request_id_is_no_row(site, paths, date):
    site.crawl_pages({"/1": render_page()})
    title, (text,) = MAINTENANCE
    site.crawl_pages(
        {
            path: render_page(f"{title} (7f3a9c0{index})", [f"{text} Request {token} at 10:0{index} for {path}"], date)
            for index, (path, token) in enumerate(zip(paths, ["abcdef", "fedcba", "cafeed"], strict=False))
        }
    )
    assert site.extract_rows()["text"].tolist() == [TITLE]
    assert site.list_refetched_paths() == paths


@pytest.mark.parametrize("tag", ["article", "main"])
@pytest.mark.parametrize("name", ["maintenance", "login", "parked"])
def test_single_junk_page_at_new_address_is_no_row_until_the_story_appears(site, name, tag):
    site.crawl_pages(render_other_stories() | {"/1": render_page(*JUNK_PAGES[name], date=None, tag=tag)})
    assert sorted(site.extract_rows()["text"]) == sorted(OTHER_TITLES)
    assert site.list_refetched_paths() == ["/1"]
    site.crawl_pages({"/1": render_page(date=None)})
    assert sorted(site.extract_rows()["text"]) == sorted([TITLE, *OTHER_TITLES])


def test_story_replaces_undetected_junk(site):
    site.crawl_pages({"/1": render_page(*MAINTENANCE, date=None)})
    site.crawl_pages({"/1": render_page()})
    assert site.extract_rows()["text"].tolist() == [TITLE]


@pytest.mark.parametrize("date", [None, "2024-03-04"])
def test_stories_replace_an_undetected_placeholder_at_two_addresses(site, date):
    site.crawl_pages(dict.fromkeys(["/1", "/2"], render_page(*MAINTENANCE, date)))
    site.crawl_pages({"/1": render_page(date=date), "/2": render_page(OTHER_TITLES[0], generate_body(0), date)})
    assert site.extract_rows()["text"].tolist() == [TITLE, OTHER_TITLES[0]]


def test_redirect_to_a_placeholder_with_a_descriptive_url_is_no_row(site):
    site.crawl_pages(render_other_stories())
    page = render_page(*MAINTENANCE, date=None)
    site.crawl_pages({"/improving-our-systems": page}, link=f"{HOST}/ferry-sinks-off-tobago")
    assert sorted(site.extract_rows()["text"]) == sorted(OTHER_TITLES)


@pytest.mark.parametrize("date_format", ["", "2024-03-04T0{}:00:00Z"])
def test_bulletins_from_one_template_are_several_stories(site, date_format):
    def render_bulletin(number):
        figures = f"The ministry reports {number * 7} new cases from {number * 90} samples."
        return render_page("Dengue update", [figures, *BODY, *generate_body(0)], date_format.format(number))

    site.crawl_pages({f"/{number}": render_bulletin(number) for number in range(1, 5)})
    assert len(site.extract_rows()) == 4


def test_short_undated_stories_are_kept(site):
    widget = '<form><input type="password"></form>'
    pages = (render_page(title, generate_body(title), None, extra=widget, tag="div") for title in OTHER_TITLES)
    site.crawl_pages({f"/{index}": page for index, page in enumerate(pages)})
    assert len(site.extract_rows()) == 3
    site.crawl_pages({f"/dated/{index}": render_page(f"Notice {index}", generate_body(index)) for index in range(5)})
    site.crawl_pages({"/no-gas-in-st-kitts": render_page("No gas in St Kitts", BODY[:1], None)})
    assert "No gas in St Kitts" in site.extract_rows()["text"].tolist()


def test_undated_story_that_moves_twice_stays_a_row(site):
    for path in ("/1", "/2", "/3"):
        site.crawl_pages({path: render_page(date=None)})
        assert site.extract_rows()["id"].tolist() == [compute_claim_id(f"{HOST}/1", "")]


def test_fact_check_that_is_moved_and_corrected_is_one_row(site):
    site.crawl_pages({"/1": render_page(rating="True")})
    first_id = site.extract_rows()["id"].item()
    site.crawl_pages({"/2": render_page(rating="False")})
    assert site.extract_rows()[["id", "rating"]].values.tolist() == [[first_id, "False"]]


def test_correction_may_reword_the_claim_headline_and_body(site):
    site.crawl_pages({"/1": render_page(rating="False")})
    page = render_page("We got this one wrong", ["We changed our rating once the log was published."], rating="True")
    site.crawl_pages({"/1": page.replace("A ferry sank", "A boat went down")})
    assert site.extract_rows()[["text", "rating"]].values.tolist() == [["A boat went down", "True"]]


@pytest.mark.parametrize("rating", [None, "False"])
def test_moved_story_keeps_first_id_and_takes_newest_url(site, rating):
    site.crawl_pages({"/z": render_page(rating=rating)})
    first_id = site.extract_rows()["id"].item()
    for path, paragraphs in (("/b", BODY), ("/c", (*BODY, "Follow us for more news from the islands.")), ("/a", BODY)):
        site.crawl_pages({path: render_page(paragraphs=paragraphs, rating=rating)})
        assert site.extract_rows()[["id", "url"]].values.tolist() == [[first_id, HOST + path]]
        assert site.articles["url"].tolist() == [HOST + path]
    site.crawl_pages({"/a": render_page("Forty people rescued at sea", rating=rating and "True")})
    assert site.extract_rows()[["id", "rating"]].values.tolist() == [[first_id, rating and "True"]]


@pytest.mark.parametrize(
    ("old_path", "new_path", "link"),
    [("/1", "/2", f"{HOST}/1"), ("/2024/ferry-sinks-off-tobago", "/news/ferry-sinks-off-tobago", None)],
)
def test_story_that_is_moved_and_retitled_is_one_row(site, old_path, new_path, link):
    site.crawl_pages({old_path: render_page()})
    site.crawl_pages({new_path: render_page("Ferry sinks near Tobago")}, link=link)
    rows = site.extract_rows()[["id", "text"]].values.tolist()
    assert rows == [[compute_claim_id(HOST + old_path, ""), "Ferry sinks near Tobago"]]


def test_stale_copy_at_the_old_address_does_not_undo_a_correction(site):
    for path, rating, extra in (("/1", "True", ""), ("/2", "True", ""), ("/2", "False", ""), ("/1", "True", "<hr>")):
        site.crawl_pages({path: render_page(rating=rating, extra=extra)})
    assert site.extract_rows()[["url", "rating"]].values.tolist() == [[f"{HOST}/2", "False"]]


def test_home_page_with_a_claim_review_does_not_replace_a_story(site):
    site.crawl_pages({"/1": render_page()})
    site.crawl_pages({"/1": render_page(*JUNK_PAGES["home"], date=None, rating="False")})
    assert site.extract_rows()["text"].tolist() == [TITLE]


def test_redirect_to_another_story_is_no_move(site):
    site.crawl_pages({"/1": render_page()})
    site.crawl_pages({"/2": render_page(OTHER_TITLES[0], generate_body(0))}, link=f"{HOST}/1")
    assert len(site.extract_rows()) == 2


def test_recurring_headline_is_several_stories(site):
    for day in range(1, 5):
        draw = [f"The winning numbers were {day}, {day + 7} and {day * 9}, the lottery said.", *BODY]
        site.crawl_pages(
            {
                f"/lottery/{day}": render_page("Lottery results", draw, f"2024-03-0{day}"),
                f"/letters/{day}": render_page("Letters to the editor", generate_body(day)),
            }
        )
    assert len(site.extract_rows()) == 8


def test_decision_on_a_later_id_of_a_moved_story_still_applies(site):
    site.crawl_pages({"/1": render_page(), "/2": render_page()})
    later_id = compute_claim_id(f"{HOST}/2", "")
    assert site.extract_rows(reviews=Reviews({later_id: Decision("false", TITLE, "")}))["id"].tolist() == [later_id]


def test_private_copy_at_another_url_leaves_the_public_row(site):
    site.crawl_pages({"/1": render_page()})
    site.import_pages({"/2": render_page()}, is_public=False)
    assert site.extract_rows()[["url", "redistribute"]].values.tolist() == [[f"{HOST}/1", True], [f"{HOST}/2", False]]


@pytest.mark.parametrize("is_format_1", [False, True])
@pytest.mark.parametrize("day_offsets", [(400, 0), (0, -400)])
def test_later_crawl_wins_whatever_the_clock(site, day_offsets, is_format_1):
    for hour, (rating, days) in enumerate(zip(("True", "False"), day_offsets, strict=True)):
        clock, server_time = NOW + timedelta(days), format_datetime(NOW + timedelta(hours=hour))
        pages = {"/1": render_page(rating=rating, date=f"{NOW:%Y-%m-%d}")}
        file = site.crawl_pages(pages, clock=clock, headers={"Date": server_time} if is_format_1 or days < 0 else {})
        if is_format_1:
            file.rename(file.with_name(f"{clock:%Y%m%dT%H%M%S%fZ}.warc.gz"))
    rows = site.extract_rows()
    assert rows["rating"].tolist() == ["False"] and rows["published"].notna().all()


def test_old_capture_does_not_outrank_a_newer_one(site):
    old_time, old_page = NOW - timedelta(900), render_page(rating="True")
    site.import_pages({"/1": old_page}, clock=NOW + timedelta(400))
    site.crawl_pages({"/1": render_page(rating="False")})
    site.import_pages({"/1": old_page}, clock=old_time)
    site.import_pages({f"https://web.archive.org/web/20210406120000/{HOST}/1": old_page}, clock=NOW + timedelta(1))
    site.crawl_pages({"/1": old_page}, headers={"Memento-Datetime": format_datetime(old_time)})
    assert site.extract_rows()[["url", "source", "rating"]].values.tolist() == [[f"{HOST}/1", "news", "False"]]
    site.import_pages({"/1": render_page(rating="Misleading")}, clock=NOW + timedelta(1))
    assert site.extract_rows()["rating"].tolist() == ["Misleading"]


def test_reviews_of_a_row_with_a_wayback_url_still_apply(site):
    url = f"https://web.archive.org/web/20210406120000/{HOST}/1"
    site.import_pages({url: render_page()})
    old_id = compute_claim_id(url.replace("/https://", "/https:/"), "")
    assert site.extract_rows(reviews=Reviews({old_id: Decision("false", TITLE, "")}))["id"].tolist() == [old_id]
    assert site.extract_rows(is_withdrawn=lambda item: item.id == old_id).empty


def test_unreadable_claim_review_is_not_news(site):
    site.crawl_pages({"/1": render_page(extra='<script type="application/ld+json">{"@type": "ClaimReview"</script>')})
    assert site.extract_rows()[["kind", "presume_real"]].values.tolist() == [["rated_headline", False]]
    assert site.stats.notes["unreadable ClaimReview"] == 1
