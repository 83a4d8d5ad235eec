"""Incremental crawls and backfills, for each kind of listing."""

import shutil
import sqlite3
import subprocess
import time

import pytest

from tests.support.fake_site import FakeResponse, list_range, render_article

pytestmark = pytest.mark.slow

PAGED = ("sitemap", "wordpress", "listing", "next")
KINDS = ("feed", *PAGED)


def start_sites(kinds, harness, site_factory, article_count):
    sites = {kind: site_factory(article_count=article_count) for kind in kinds}
    harness.set_sources(**{kind: site.build_source(kind) for kind, site in sites.items()})
    return sites


def test_first_crawl_is_bounded_and_later_crawls_fetch_only_new_articles(harness, site_factory):
    sites = start_sites(KINDS, harness, site_factory, 400)
    harness.run_crawl()
    assert {kind: harness.list_article_numbers(kind) for kind in KINDS} == dict.fromkeys(KINDS, list_range(376, 400))

    files = sorted(harness.root.glob("data/raw/**/*"))
    for site in sites.values():
        site.requests.clear()
    assert {report["state"] for report in harness.run_crawl().values()} == {"ok"}
    assert sorted(harness.root.glob("data/raw/**/*")) == files
    for site in sites.values():
        assert len(site.requests) <= 7 and not any(request.path.startswith("/news") for request in site.requests)

    for kind, site in sites.items():
        site.article_count += 30 if kind == "feed" else 130
    harness.run_crawl()
    assert harness.list_article_numbers("feed") == list_range(376, 430)
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(376, 530))


def test_articles_over_the_limit_are_fetched_by_later_crawls(harness, site_factory):
    sites = start_sites(PAGED, harness, site_factory, 200)
    harness.set_params(crawl={"limit": 80}).run_crawl()
    for site in sites.values():
        site.article_count += 150
    assert all("the next crawl continues" in report["problems"][0] for report in harness.run_crawl().values())
    assert harness.list_article_numbers("sitemap") == list_range(176, 200) + list_range(271, 350)
    harness.run_crawl()
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(176, 350))


def test_limit_and_since_backfill_newest_first_to_the_end_of_the_listing(harness, site_factory):
    sites = start_sites(PAGED, harness, site_factory, 230)
    harness.run_crawl("--limit", "5")
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(226, 230))
    harness.run_crawl("--since", f"{sites['sitemap'].get_published_time(190):%d %B %Y}")
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(190, 230))
    assert not any(site.get_requests(site.get_path(100)) for site in sites.values())
    assert {report["kept"] for report in harness.run_crawl().values()} == {0}
    assert {report["state"] for report in harness.run_crawl("--since", "2000-01-01").values()} == {"ok"}
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(1, 230))


def test_date_range_backfill_leaves_newer_articles_to_daily_crawl(harness, site_factory):
    sites = start_sites(PAGED, harness, site_factory, 150)
    harness.run_crawl()
    for site in sites.values():
        site.article_count += 90
    start_date, end_date = (f"{sites['sitemap'].get_published_time(number):%Y-%m-%d}" for number in (60, 70))
    assert "is before --since" in harness.expect_error("crawl", "--since", end_date, "--until", start_date)
    harness.run_crawl("--until", end_date, "--limit", "4")
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(
        PAGED, list_range(67, 70) + list_range(126, 150)
    )
    harness.run_crawl("--since", start_date, "--until", end_date)
    assert not sites["wordpress"].get_requests(sites["wordpress"].get_path(100))
    assert len(sites["listing"].get_requests(sites["listing"].get_path(100))) == 1
    harness.run_crawl()
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(
        PAGED, list_range(60, 70) + list_range(126, 240)
    )


def test_backfill_before_first_crawl_marks_no_link_as_covered(harness, site_factory):
    sites = start_sites(PAGED, harness, site_factory, 90)
    harness.run_crawl("--until", f"{sites['sitemap'].get_published_time(10):%Y-%m-%d}")
    assert {kind: harness.list_article_numbers(kind) for kind in PAGED} == dict.fromkeys(PAGED, list_range(1, 10))
    harness.run_crawl()
    assert all(set(harness.list_article_numbers(kind)) >= set(list_range(66, 90)) for kind in PAGED)


def test_backfill_uses_next_discovery_method_when_feed_ends(harness, site_factory):
    site = site_factory(article_count=70)
    harness.set_sources(site=site.build_source("feed", "sitemap")).run_crawl("--limit", "60")
    assert harness.list_article_numbers() == list_range(11, 70)


def test_corrected_article_is_archived_again(harness, site_factory):
    kinds = ("feed", "sitemap", "wordpress", "listing")
    sites = start_sites(kinds, harness, site_factory, 150)
    harness.run_crawl("--limit", "150")
    corrected_numbers = {"feed": 120, "sitemap": 3, "wordpress": 3, "listing": 120}
    for kind, site in sites.items():
        site.corrected[corrected_numbers[kind]] = "False"
    assert {report["kept"] for report in harness.run_crawl().values()} == {1}
    assert {kind: harness.list_archived_urls(kind)[-1] for kind in kinds} == {
        kind: site.url + site.get_path(corrected_numbers[kind]) for kind, site in sites.items()
    }
    assert {report["kept"] for report in harness.run_crawl().values()} == {0}


@pytest.mark.parametrize("clock_offset_days", [-1, 400])
def test_fact_check_is_refetched_despite_unchanged_listing(harness, site_factory, clock_offset_days):
    site = site_factory(article_count=2)
    harness.set_sources(site=site.build_source("feed", kind="fact_checker")).run_crawl()
    site.faults[site.get_path(1)] = FakeResponse(render_article(site.get_title(1), rating="True"))
    assert harness.run_crawl()["site"]["kept"] == 0
    with sqlite3.connect(harness.root / ".caribcheck/crawl/site.sqlite") as database:
        update = "UPDATE links SET first_fetched = first_fetched + ?1, last_fetched = last_fetched + ?1"
        database.execute(update, (86_400 * clock_offset_days,))
    report = harness.run_crawl()["site"]
    assert (report["kept"], report["rejected"]) == (1, {"unchanged": 1})


def test_a_page_that_failed_is_fetched_later_even_if_it_left_the_feed(harness, site_factory):
    site = site_factory(article_count=5)
    site.faults[site.get_path(1)] = FakeResponse(status=503)
    harness.set_sources(site=site.build_source("feed")).run_crawl()
    site.faults.clear()
    site.article_count = 45
    harness.run_crawl()
    assert harness.list_article_numbers() == list_range(1, 45)


def test_kill_9_loses_nothing_and_stores_nothing_twice(harness, site_factory):
    site = site_factory(article_count=30)
    harness.set_sources(site=site.build_source("wordpress")).run_crawl()
    site.article_count = 330
    site.faults["/news/*"] = lambda request: time.sleep(0.05)
    spool = harness.root / ".caribcheck/crawl/site.spool"
    for request_count in (130, 250):
        with subprocess.Popen(["caribcheck", "-C", harness.root, "crawl"]) as process:
            while len(site.requests) < request_count and process.poll() is None:
                time.sleep(0.01)
            process.kill()
        assert process.returncode == -9
        # Simulate a kill during a write.
        spool.write_bytes(spool.read_bytes()[:-40])
    harness.run_crawl()
    assert harness.list_article_numbers() == list_range(6, 330)
    assert sum(request.path.startswith("/news") for request in site.requests) < 325 + 2 * 20


def test_crawl_state_is_rebuilt_from_archive(harness, site_factory):
    site = site_factory(article_count=10)
    harness.set_sources(site=site.build_source("feed")).run_crawl()
    shutil.rmtree(harness.root / ".caribcheck")
    assert harness.run_crawl()["site"]["rejected"] == {"already archived": 10}
    shutil.rmtree(harness.root / "data/raw/crawl")
    harness.run_crawl()
    assert harness.list_article_numbers() == list_range(1, 10)


def test_concurrent_crawls_store_each_page_once(harness, site_factory):
    harness.set_sources(site=site_factory(article_count=20).build_source("feed"))
    crawls = [subprocess.Popen(["caribcheck", "-C", harness.root, "crawl"]) for _ in range(2)]
    assert [process.wait() for process in crawls] == [0, 0]
    assert harness.list_article_numbers() == list_range(1, 20)
