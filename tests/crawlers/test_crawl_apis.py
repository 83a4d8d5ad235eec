"""The Wayback Machine, ClaimReview feeds and Google's API, using their recorded and documented responses."""

import gzip
import json
import subprocess
from itertools import pairwise

import pytest

from tests.support.fake_site import FakeResponse, build_json_response, build_redirect, render_article

pytestmark = pytest.mark.slow

MEMENTO = {"Memento-Datetime": "Tue, 01 Jul 2025 10:00:00 GMT"}
CDX = "/cdx/search/cdx"


def start_fake_wayback(site_factory, captures, page_size=3):
    """Starts a fake Wayback Machine. `captures` maps a URL to its timestamp."""

    def serve_index(request):
        query = request.query
        rows = [
            f"key {timestamp} {url} text/html 200 DIGEST -"
            for url, timestamp in sorted(captures.items())
            if url.partition("//")[2].removeprefix("www.").replace(":80", "").startswith(query["url"])
            and query["from"] <= timestamp[:8] <= query["to"]
        ]
        start = int(query.get("resumeKey", "at, 0").removeprefix("at, "))
        resume_key = f"\n\nat%2C+{start + page_size}" if start + page_size < len(rows) else ""
        return FakeResponse(
            "\n".join(rows[start : start + page_size]) + resume_key + "\n", headers={"Content-Type": "text/plain"}
        )

    site = site_factory(faults={CDX: serve_index})
    for url, timestamp in captures.items():
        site.faults[f"/web/{timestamp}id_/{url}"] = FakeResponse(
            render_article(f"Council opens a new road, {url.rpartition('/')[2]}"), headers=MEMENTO
        )
    return site


def test_all_loop_editions_are_crawled_from_wayback(harness, site_factory):
    captures = {f"https://tt.loopnews.com/content/story-{n}": f"2025070{n}120000" for n in range(1, 8)} | {
        "https://haiti.loopnews.com/content/story-8": "20230101120000",
        "http://www.loopjamaica.com:80/content/story-9": "20170101120000",
    }
    site = start_fake_wayback(site_factory, captures)
    serve_index = site.faults[CDX]
    site.faults[CDX] = lambda request: (
        {2: FakeResponse(status=429), 4: FakeResponse(status=504)}.get(len(site.get_requests(CDX)))
        or serve_index(request)
    )
    prefixes = ["tt.loopnews.com/content/", "haiti.loopnews.com/content/", "loopjamaica.com/content/"]
    harness.set_sources(
        **{"loop-news": {"discovery": [{"wayback": prefixes, "until": "2025-07-08", "archive": site.url}]}}
    )
    (summary,) = harness.run_json("run", "--until", "label")
    assert summary["steps"]["crawl"]["rejected"] == {}
    assert harness.list_article_numbers() == list(range(1, 10))
    claims = harness.read_table("data/work/label/records.parquet").set_index("url")
    assert list(claims.loc["http://www.loopjamaica.com/content/story-9", "territories"]) == ["JM"]
    assert list(claims.loc["https://haiti.loopnews.com/content/story-8", "territories"]) == ["HT"]
    assert set(claims["label_basis"]) == {"outlet"}
    (file,) = harness.root.glob("data/raw/crawl/*/*")
    assert gzip.decompress(file.read_bytes()).count(b"WARC-Date: 2025-07-01T10:00:00Z") == 9


def test_archived_errors_are_distinguished_from_wayback_errors(harness, site_factory):
    site = start_fake_wayback(site_factory, {f"http://news.test/story-{n}": "20250701120000" for n in range(1, 7)}, 100)
    get_capture_path = "/web/20250701120000id_/http://news.test/story-{}".format
    site.faults |= {
        get_capture_path(1): FakeResponse(status=429, headers=MEMENTO),
        get_capture_path(2): FakeResponse(status=404),
        get_capture_path(3): build_redirect("/web/20250702000000id_/http://news.test/story-3"),
        "/web/20250702000000id_/http://news.test/story-3": site.faults[get_capture_path(3)],
        get_capture_path(4): build_redirect("/web/20250701120000id_/http://elsewhere.test/story-4", 301, **MEMENTO),
        "/web/20250701120000id_/http://elsewhere.test/story-4": site.faults[get_capture_path(4)],
        get_capture_path(5): FakeResponse(render_article("A page of the archive's own")),
    }
    report = harness.set_sources(site={"discovery": {"wayback": "news.test/", "archive": site.url}}).run_crawl()["site"]
    assert harness.list_article_numbers() == [3, 6]
    assert set(report["rejected"]) == {"HTTP 429", "HTTP 404", "undeclared host", "not in the Wayback Machine"}
    assert len(site.get_requests(get_capture_path(1))) == 1


def test_wayback_rate_limit_applies_across_concurrent_crawls(harness, site_factory):
    site = start_fake_wayback(
        site_factory, {f"http://{host}.test/story-{n}": "20250701120000" for host in "ab" for n in (1, 2)}
    )
    method = {"until": "2025-07-08", "archive": site.url}
    harness.set_params(crawl={"delay": 0.01}).set_sources(
        **{host: {"discovery": method | {"wayback": f"{host}.test/"}} for host in "ab"}
    )
    crawls = [subprocess.Popen(["caribcheck", "-C", harness.root, "crawl", host, "--limit", "1"]) for host in "ab"]
    assert [process.wait() for process in crawls] == [0, 0]
    assert (
        min(request.time - previous_request.time for previous_request, request in pairwise(site.get_requests(CDX)))
        >= 2.4
    )


def test_recorded_cdx_paging_survives_a_429_and_a_504(harness, site_factory, real_pages):
    recorded_pages = json.loads((real_pages / "wayback/cdx_resumekey_15_pages.json").read_bytes())
    responses = [FakeResponse(page["body"]) for page in recorded_pages]
    responses[3:3], responses[9:9] = (
        [FakeResponse(status=429, headers={"Retry-After": "0"})],
        [FakeResponse(status=504)],
    )
    site = site_factory(faults={CDX: lambda request: responses.pop(0) if responses else FakeResponse()})
    site.faults["/robots.txt"] = FakeResponse("User-agent: *\nDisallow: /web/")
    method = {"wayback": "cnn.com", "until": "2001-05-10", "archive": site.url}
    harness.set_sources(site={"discovery": method, "floor": 0}).run_crawl("--since", "1990-01-01")
    keys = [request.query.get("resumeKey") for request in site.get_requests(CDX)]
    assert not responses and len(set(keys) - {None}) == len(recorded_pages) - 1
    assert not any("%" in key for key in keys if key)


def build_review(number, rating="False", territory="Jamaica"):
    return {
        "@type": "ClaimReview",
        "url": f"https://checks.test/{number // 2}",
        "claimReviewed": f"Bridge number {number} has fallen in {territory}",
        "datePublished": f"2024-01-{number + 1:02}",
        "reviewRating": {"alternateName": rating},
    }


def test_claimreview_feed_yields_each_claim_and_its_corrections(harness, site_factory):
    def build_feed(*reviews):
        return build_json_response(
            {"dataFeedElement": [{"item": None}, *({"item": [claim_review]} for claim_review in reviews)]}
        )

    site = site_factory(
        faults={"/data.json": build_feed(build_review(0), build_review(1), build_review(2, territory="Norway"))}
    )
    harness.set_sources(feed={"discovery": {"claimreview": f"{site.url}/data.json"}, "caribbean_only": True})
    assert harness.run_crawl()["feed"]["rejected"] == {"names no Caribbean place": 1}
    site.faults["/data.json"] = build_feed(build_review(0), build_review(1, "True"))
    harness.run_json("run", "--until", "label")
    claims = harness.read_table("data/work/label/records.parquet").sort_values("text")
    assert claims["verdict"].tolist() == ["false", "true"]
    assert set(claims["url"]) == {"https://checks.test/0"} and len(harness.list_archived_urls()) == 3


def test_google_key_is_not_logged_archived_or_committed(harness, site_factory):
    api_key = "fake-key-for-the-test"

    def serve_search(request):
        if request.query["query"] == "Aruba":
            return build_json_response({"error": f"bad request with {api_key}"})._replace(status=400)
        page = int(request.query.get("pageToken", 0))
        checks = [
            {"url": f"https://checks.test/{page}", "textualRating": "Falso", "reviewDate": "2024-02-01T00:00:00Z"}
        ]
        payload = {"claims": [{"text": f"Bridge number {page} has fallen in Jamaica", "claimReview": checks}]}
        return build_json_response(payload | ({"nextPageToken": str(page + 1)} if page < 2 else {}))

    site = site_factory(faults={"/claims:search": serve_search})
    harness.set_sources(
        **{"google-fact-check": {"discovery": {"google": ["Jamaica", "Aruba"], "api": f"{site.url}/claims:search"}}}
    )
    assert "needs CARIBCHECK_GOOGLE_API_KEY" in harness.expect_error("crawl", "google-fact-check")
    result = harness.run_cli("run", "--until", "release", env={"CARIBCHECK_GOOGLE_API_KEY": api_key})
    assert {request.query["key"] for request in site.requests} == {api_key}
    assert "HTTP 400 for one of the queries" in result.stderr
    assert harness.read_table("data/corpus/claims.parquet")["verdict"].tolist() == ["false"] * 3
    contents = [file.read_bytes() for file in harness.root.rglob("*") if file.is_file()]
    contents += [gzip.decompress(content) for content in contents if content.startswith(b"\x1f\x8b")]
    assert not any(api_key.encode() in content for content in contents)
    assert api_key not in result.stdout + result.stderr + harness.run_git("log", "--patch")
