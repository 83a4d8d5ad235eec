import pandas as pd
import pytest

from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import Item, items_to_frame
from caribcheck.core.stage_stats import StageStats
from caribcheck.transforms.withdrawal.items import drop_withdrawn_claims
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher

URL = "https://checks.test/roundup"


@pytest.mark.parametrize("kind", ["rated", "rated_headline"])
def test_withdrawn_claim_and_its_article_are_dropped_from_a_page_with_other_claims(kind):
    fields = {
        "source": "checks",
        "origin": "crawl",
        "redistribute": True,
        "edition": "0",
        "url": URL,
        "rating": "False",
    }
    items = items_to_frame(
        [
            Item(id="a", text="The port has closed", kind=kind, **fields),
            Item(id="b", text="Tea cures flu", kind="rated", explanation="Nor has the port closed", **fields),
        ]
    )
    articles = [pd.DataFrame({"url": [URL, "https://checks.test/other"]})]
    matcher = TombstoneMatcher(Reviews(tombstones={"row a": "a request"}))
    kept_items, kept_articles = drop_withdrawn_claims(items, articles, matcher, StageStats())
    assert kept_items["id"].tolist() == ["b"] and next(kept_articles)["url"].tolist() == ["https://checks.test/other"]
    assert kept_items["explanation"].isna().all()
