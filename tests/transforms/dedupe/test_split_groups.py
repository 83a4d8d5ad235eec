"""Tests that near-duplicates share a split, and that unrelated claims do not. The claims are model-written."""

import random
from itertools import product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from caribcheck.nlp.claims.claim import Claim
from caribcheck.transforms.dedupe.clustering import group_rows
from caribcheck.transforms.dedupe.disputes import mark_disputes
from caribcheck.transforms.dedupe.split_groups import build_variant_keys, find_near_duplicate_edges
from caribcheck.transforms.dedupe.stage import dedupe_claims
from tests.support.synthetic_items import HOAX, NO_ASSIGNMENTS, OUTLET, SPLIT_PARAMS, make_claims, make_item

OPENINGS = [
    "",
    "URGENT: ",
    "OMG ",
    "Pa bliye pataje ",
    "Wow, unbelievable! ",
    "My aunt who works at the ministry told me this morning and asked me to pass it on: ",
]
PRIVATE = {"origin": "import", "redistribute": False}


def count_groups(texts):
    keys = [build_variant_keys(Claim.from_row(text, "en", None)) for text in texts]
    edges = find_near_duplicate_edges(keys)
    graph = coo_array(([True] * len(edges), tuple(edges.T)), (len(texts),) * 2)
    return connected_components(graph, directed=False)[0]


def generate_words(rng, count):
    return " ".join("".join(rng.choices("bcdfghklmnprstv", k=7)) for _ in range(count))


@pytest.mark.parametrize("word_count", [3, 6, 20])
def test_openings_neither_separate_a_claim_nor_join_claims(word_count):
    rng = random.Random(0)
    claims = [generate_words(rng, word_count) for _ in range(100)]
    assert count_groups([opening + claim for claim in claims for opening in OPENINGS]) == len(claims)


def test_one_claim_with_500_openings_is_one_group():
    rng = random.Random(0)
    assert count_groups([f"{generate_words(rng, rng.randint(1, 3))} {HOAX}" for _ in range(500)]) == 1


@pytest.mark.parametrize("wording_count", [300, 5000])
def test_wordings_of_one_hoax_are_one_group(wording_count):
    rng = random.Random(0)
    slots = [generate_words(rng, 9).split() for _ in range(4)]
    template = "{} say that {} tea with {} cures dengue in Jamaica within {}"
    assert count_groups([template.format(*words) for words in rng.sample(list(product(*slots)), wording_count)]) == 1


def test_bulletins_that_differ_in_numbers_are_one_group():
    assert count_groups([f"Dengue epidemiological bulletin {day}: {day * 37} cases" for day in range(1, 20)]) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ["Garlic cures dengue", "Sharks avoid Jamaica"],
        ["Warning: about dengue", "A minister lied about dengue", "Five things that parents ask about dengue"],
        ["Fares rise during the dengue season", "Nurses in Kingston demand overtime pay during the dengue season"],
    ],
)
def test_a_shared_phrase_joins_no_claims(texts):
    assert count_groups(texts) == len(texts)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=6) | st.sampled_from([HOAX, f"No: {HOAX}", "a: ", "the", "\n", "!"]), max_size=6))
def test_every_cluster_is_in_one_split_group(texts):
    clusters, groups = group_rows(pd.DataFrame({"text": texts, "language": "en", "text_en": None}), None)
    assert len(set(zip(clusters, groups, strict=True))) == len(set(clusters))


def test_conflicting_claims_take_their_most_held_out_split():
    claims = make_claims(*(make_item(f"Flights {word} Cuba are cancelled", word) for word in ("to", "from")))
    assignments = pd.DataFrame({"id": claims["id"], "split": ["train", "validation"]})
    pool = dedupe_claims(claims, assignments, SPLIT_PARAMS)[0]
    assert pool["cluster"].nunique() == 2 and set(pool["split"]) == {"validation"}


def test_private_import_changes_no_public_row():
    article, check = make_item(HOAX, "1", id="b" * 16, **OUTLET), make_item("Fares rise in Cuba", "2", rating="True")
    private_items = [
        make_item(HOAX, "3", id="a" * 16, rating="False", **PRIVATE),
        make_item(check.text, "2", rating="False", **PRIVATE),
    ]
    pools = []
    for items in ([], private_items):
        claims = make_claims(article, check, *items).replace({"origin": {"crawl": "dataset"}})
        pool, _, stats = dedupe_claims(claims, NO_ASSIGNMENTS, SPLIT_PARAMS)
        pools.append(mark_disputes(pool, stats).set_index("id").loc[[article.id, check.id]].to_json())
    assert pools[0] == pools[1]
