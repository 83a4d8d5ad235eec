from datetime import UTC, datetime

import pandas as pd

from caribcheck.crawlers.datasets import links
from caribcheck.crawlers.datasets.declarations import LinkTable
from tests.support.synthetic_items import make_item

CLAIM = "The port has closed"
URLS = [f"https://www.checks.test/factchecks/{day}/port/" for day in ("2016/mar/11", "2012/apr/15")]


def test_item_takes_the_first_check_after_its_claim(monkeypatch):
    rows = [(f"“{CLAIM}.”", "No, it is open", url) for url in (*URLS, "https://other.test/2024/jan/02/port/")]
    table = pd.DataFrame(rows, columns=["text", "title", "url"])
    monkeypatch.setattr(links, "read_resource_table", lambda *_, **__: table)
    items = [make_item(CLAIM, url=None, published=datetime(year, 1, 1, tzinfo=UTC)) for year in (2012, 2016, 2024)]
    linked_items = links.add_links(items, LinkTable(resource="links", file="links.tsv", domain="checks.test"))
    assert [item.url for item in linked_items] == [URLS[1], URLS[0], None]
    assert [item.id for item in linked_items] == [item.id for item in items]
    first_item = linked_items[0]
    assert (first_item.published, first_item.explanation) == (datetime(2012, 4, 15, tzinfo=UTC), "No, it is open")
