"""A synthetic pool whose false and real claims differ in meaning but not in style. The rows are model-written."""

import random
from datetime import UTC, datetime, timedelta

import pandas as pd

from caribcheck.core.records.schema import compute_claim_id

SUBJECTS = {0: ["council", "school", "ministry", "harbour"], 1: ["garlic", "bleach", "ginger", "seawater"]}
VERBS = {0: ["opens", "repairs", "funds", "plans"], 1: ["cures", "heals", "prevents", "stops"]}
OBJECTS = {0: ["roads", "bridges", "markets", "piers"], 1: ["cancer", "dengue", "fever", "measles"]}
FILLERS = ["now", "today", "again", "soon", "here", "there", "at last", "they say", "this week"]
WORDS = sorted({word for table in (SUBJECTS, VERBS, OBJECTS) for words in table.values() for word in words})
_DEFAULT_ROW = {
    "language": "en",
    "rating": "False",
    "verdict": "false",
    "label": 1,
    "label_basis": "fact_checker",
    "needs_review": False,
    "source": "reef-checks",
    "published": datetime(2021, 3, 4, 12, tzinfo=UTC),
    "territories": ["JM"],
    "topics": [],
    "split": "train",
    "origin": "crawl",
    "redistribute": True,
}
PRESUMED_REAL = {"rating": None, "verdict": None, "label": 0, "label_basis": "outlet"}


def make_claim(number, text, **overrides):
    url = f"https://reef-checks.test/{number}"
    return (
        _DEFAULT_ROW | {"id": compute_claim_id(url, ""), "cluster": f"c{number}", "url": url, "text": text} | overrides
    )


def generate_claims(sources=("reef", "palm", "tide", "cove"), rows_per_source=70):
    rng, rows = random.Random(0), []
    for index in range(len(sources) * rows_per_source):
        label, source = rng.randint(0, 1), sources[index // rows_per_source]
        words = [rng.choice(table[label]) for table in (SUBJECTS, VERBS, OBJECTS)]
        text = " ".join(words + rng.sample(FILLERS, rng.randint(0, 3)))
        published_at = datetime(2021, 1, 1, tzinfo=UTC) + timedelta(days=index // 2 % 5 * 60)
        split = rng.choice(["train", "train", "train", "validation", "test", "test"])
        basis = {} if label else PRESUMED_REAL
        rows.append(make_claim(index, text, source=source, split=split, published=published_at, **basis))
    return rows


def generate_pool(**options):
    return pd.DataFrame(generate_claims(**options)).assign(text_en=None)
