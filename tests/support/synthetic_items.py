"""Builds synthetic (model-written) items, claims and pools without loading a model."""

import pandas as pd

from caribcheck.core.params import SplitParams
from caribcheck.core.records.schema import Item, compute_claim_id, items_to_frame, read_records, write_records
from caribcheck.transforms.dedupe.stage import dedupe_claims
from caribcheck.transforms.label.stage import label_items
from caribcheck.transforms.translate.stage import translate_claims

SPLIT_PARAMS = SplitParams(validation=0.25, test=0.25)
NO_ASSIGNMENTS = pd.DataFrame(columns=["id", "split"])


def make_item(text, page="1", **fields):
    url = fields.pop("url", f"https://news.test/{page}")
    defaults = {"kind": "rated" if "rating" in fields else "headline", "source": "news", "origin": "crawl"}
    return Item(text=text, url=url, **defaults | {"id": compute_claim_id(url, text), "redistribute": True} | fields)


def make_claims(*items, reviews=None):
    """Returns `items` as input rows for the dedupe stage, without translation."""
    claims, _ = label_items(items_to_frame(items).assign(language="en"), reviews)
    return translate_claims(claims.drop(columns="expected_language"), {}, None)[0]


def make_pool(tmp_path, *items, reviews=None):
    write_records(
        dedupe_claims(make_claims(*items, reviews=reviews), NO_ASSIGNMENTS, SPLIT_PARAMS)[0], tmp_path / "pool.parquet"
    )
    return read_records(tmp_path / "pool.parquet")


OUTLET = {"presume_real": True, "trusted": True}
HOAX = "Tap water in Jamaica turns blue at night"
