# True only in a workspace created by `caribcheck init --sample`, which crawls the bundled fictional web.
sample: false

crawl:
  # A source's first crawl fetches this many of its newest articles. `crawl --since` or `--limit` goes further back.
  first: 25
  # A later crawl fetches new and changed articles, up to this many. The next crawl resumes from there.
  limit: 500
  # The minimum seconds between two requests to a site. 0 turns throttling off; Crawl-delay and Retry-After still apply.
  delay: 1
  timeout: 30
  # A source's crawl stops after this many seconds, and the next crawl resumes. Sources are crawled concurrently.
  time_budget: 600

# Public data sets to add to the pool. An entry is a name, or {name: NAME, rows: N, redistribute: true}.
datasets:
  - coaid
  - poynter_ifcn
  - afp_factuel
  - puerto_rico_news
  - constraint2021
  - isot_sample
  - politifact

# A model on the model hub is NAME or NAME@REVISION. Without a revision, a default model loads at its pinned commit.

# Models that translate each language to English, best first. The first available one is pinned in translators.json.
# `argos` is Argos Translate's package for the language. Any other name is a Marian or flan-t5 model on the model hub.
translators:
  es: [argos, google/flan-t5-base]
  fr: [argos, google/flan-t5-base]
  nl: [argos]
  ht: [Helsinki-NLP/opus-mt-ht-en]
  pap: [Helsinki-NLP/opus-mt-pap-en]

# The multilingual sentence encoder that detects paraphrases and translations of a claim.
duplicates:
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

# Public parallel corpora that adapt that encoder to the creoles. [] disables the adaptation.
creoles: [flores200, mit_haiti, creoleval_tatoeba, pap_en_croes, haiti_sms, tico19]

# Fractions of new clusters that are held out. A cluster that has been released keeps its split.
split:
  validation: 0.15
  test: 0.15

# `default`, another model of docs/reference/models.md, or an encoder on the model hub to fine-tune.
# A model that is trained in epochs also takes `epochs`, `batch_size`, `learning_rate` and `max_tokens`.
train:
  model: default
  seed: 0

# The model that confirms the stance of an evidence sentence in `check`.
check:
  entailment: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli

# Claims to track in the pool, one per line, in quotation marks. After each release, Airflow writes a report on each
# to reports/rumours; so does `caribcheck rumours`.
rumours:
  # - "Drinking bush tea cures dengue"
