# The one definition of the stages, in the order in which they run: `dvc repro` and `caribcheck run` execute it, and the
# Airflow DAGs make their tasks from it. Crawling comes before it. Releasing follows `validate` and promoting follows
# `evaluate`; they are no stages, because DVC deletes a stage's outputs before it runs and a release must outlive that.
stages:
  fingerprint:
    desc: Hash each stage's code, wherever it is installed, so that a stage reruns when its code changes.
    cmd: caribcheck stage fingerprint
    always_changed: true
    outs:
      # Stage outputs can be rebuilt, so they are neither cached nor pushed. If cached, they would go to `private`.
      - data/work/code: &private
          cache: false
          remote: private

  datasets:
    desc: Fetch the public data sets that params.yaml lists, and read their claims.
    cmd: caribcheck stage datasets
    deps: [data/work/code/datasets]
    params: [datasets]
    outs:
      - data/work/datasets: *private

  extract:
    desc: Read headlines, article bodies and ClaimReview fact-checks from the archived pages.
    cmd: caribcheck stage extract
    deps: [data/work/code/extract, data/raw, data/reviews, sources.yaml]
    params: [sample]
    outs:
      - data/work/extract: *private

  language:
    desc: Detect the language of each item.
    cmd: caribcheck stage language
    deps: [data/work/code/language, data/work/extract/records.parquet, data/work/datasets/records.parquet]
    outs:
      - data/work/language: *private

  label:
    desc: Turn items into claims, with a verdict, a label and its basis. Apply reviews and tombstones.
    cmd: caribcheck stage label
    deps: [data/work/code/label, data/work/language/records.parquet, data/reviews]
    outs:
      - data/work/label: *private

  translate:
    desc: Translate claims to English.
    cmd: caribcheck stage translate
    deps: [data/work/code/translate, data/work/label/records.parquet]
    params: [translators]
    outs:
      - data/work/translate: *private

  dedupe:
    desc: Drop repeated claims, cluster the duplicates, give each cluster a split and find those that disagree.
    cmd: caribcheck stage dedupe
    # It also reads the last release's split ledger. That is no dependency: the ledger only repeats this stage's answers.
    deps: [data/work/code/dedupe, data/work/translate/records.parquet]
    params: [duplicates, split]
    outs:
      - data/work/dedupe: *private

  validate:
    desc: Quarantine bad rows, and gate the rest with Great Expectations. What passes is the release candidate.
    cmd: caribcheck stage validate
    # It also reads the last release, to measure drift. That is no dependency: a release only repeats the candidate.
    deps: [data/work/code/validate, data/work/dedupe/records.parquet, data/reviews]
    params: [sample]
    outs:
      - data/work/validate: *private

  train:
    desc: Fine-tune a transformer on the candidate's training split.
    cmd: caribcheck stage train
    deps: [data/work/code/train, data/work/validate/records.parquet, data/work/validate/manifest.json]
    params: [train]
    outs:
      - data/work/train: *private
      - models/candidate: *private
      - reports/plots/loss.csv: {cache: false}

  evaluate:
    desc: Score the model on the held-out splits, beside a baseline that sees only the surface of the text.
    cmd: caribcheck stage evaluate
    deps: [data/work/code/evaluate, data/work/validate/records.parquet, models/candidate]
    outs:
      - data/work/evaluate: *private
      - reports/plots/model.csv: {cache: false}
      - reports/plots/surface_only.csv: {cache: false}
    metrics:
      - reports/metrics.json: {cache: false}

plots:
  - Precision and recall on the test split:
      x: recall
      y:
        reports/plots/model.csv: precision
        reports/plots/surface_only.csv: precision
  - Training loss:
      x: step
      y:
        reports/plots/loss.csv: loss
