"""Runs the pipeline on real saved pages and a subset of the default data sets, through release and promotion."""

import shutil

import pytest

pytestmark = pytest.mark.slow
ROW_COUNTS = {"coaid": 400, "poynter_ifcn": 200, "afp_factuel": 80, "puerto_rico_news": 120}
ROW_COUNTS |= {"constraint2021": 300, "isot_sample": 150, "politifact": 150}


def test_real_input_yields_a_release_and_a_promoted_model(harness, real_data, real_pages):
    harness.set_params(datasets=[{"name": name, "rows": row_count} for name, row_count in ROW_COUNTS.items()])
    assert harness.run_json("import", real_pages / "saved.warc.gz")[0]["responses"] == 49
    (summary,) = harness.run_json("run", "--no-crawl")
    assert summary["version"] == "corpus-v1" and summary["steps"]["datasets"]["in"] == sum(ROW_COUNTS.values())
    assert summary["steps"]["extract"]["rejected"] == {"listing page": 1}
    assert summary["scores"]["n"] > 50 and summary["scores"]["model"]["pr_auc"] > 0.7
    assert set(summary["scores"]["surface_only"]) == {"f1", "kappa", "pr_auc"}
    unseen_scores = summary["yardstick"]["unseen_sources"]
    assert unseen_scores["model"]["false_alarms"] < 0.2 < unseen_scores["surface_only"]["false_alarms"]
    assert summary["model"] == "model-v1-corpus-v1"

    pool, corpus = harness.read_table("data/pool/claims.parquet"), harness.read_table("data/corpus/claims.parquet")
    label_bases = pool.groupby("source")["label_basis"].agg(lambda values: set(values.dropna()))
    assert label_bases["coaid"] == {"dataset"} and label_bases["afp-factuel"] == {"fact_checker"}
    assert label_bases["loop-news"] == label_bases["puerto_rico_news"] == {"outlet"}
    assert label_bases["cubadebate"] == label_bases["univision.com"] == set()
    assert pool.loc[pool["source"] == "24ora", "language"].item() == "pap"
    # About 30% of flan-t5's translations of these claims are withheld.
    assert 0.5 < pool.loc[pool["source"] == "afp_factuel", "text_en"].notna().mean() < 0.9
    assert len(corpus) > 100 and corpus["text"].isna().all() and corpus["url"].notna().all()
    assert corpus.merge(pool, on=["id", "split"]).shape[0] == len(corpus)
    shutil.rmtree(harness.root)
