"""Real posts and debunk headlines, each with its fact-checked claim, split by claim into train, dev and test.

Near-duplicate claims of all the sets form one group. A group has one split, and a third of the groups are "unchecked":
an evaluation leaves their claims out of the pool.
"""

import hashlib
import zipfile
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix, vstack
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from caribcheck.core.text.normalize import clean_text
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from scripts.fit.datasets.common import get_data_directory

TRAIN, DEV, TEST = "train", "dev", "test"
# Posts assert their claim, and debunk headlines reject it. The headline of a true claim and a question restate it.
POST, DEBUNK, RESTATEMENT = "post", "debunk", "restatement"
CHECKTHAT_2020, CHECKTHAT_2025 = "CheckThat! 2020", "CheckThat! 2025"

_TEST_SHARE, _DEV_SHARE = 0.18, 0.25
_MIN_DUPLICATE_COSINE = 0.7
_CLAIMSKG_SOURCES = {
    "factcheck.afp.com": ("AFP", "en"),
    "factuel.afp.com": ("AFP", "fr"),
    "www.politifact.com": ("PolitiFact", "en"),
}


class PostData(NamedTuple):
    # Columns: message, claim, kind, source, language, group, split, is_checked.
    messages: pd.DataFrame
    # Indexed by text. Columns: source, language, has_post_source, group, split, is_checked.
    claims: pd.DataFrame


@cache
def load_post_data() -> PostData:
    rows = pd.concat([_read_checkthat_2020(), _read_checkthat_2025(), _read_headlines()], ignore_index=True)
    rows["claim"] = rows["claim"].fillna("").map(clean_text)
    rows = rows[rows["claim"].str.contains(r"\w")].assign(is_test=rows["is_test"].eq(True))
    claims = rows.drop_duplicates("claim").set_index("claim")[["source", "language"]]
    claims["has_post_source"] = claims["source"].isin([CHECKTHAT_2020, CHECKTHAT_2025])
    claims["group"] = _group_texts(claims.index.tolist())
    group_texts = claims.reset_index().groupby("group")["claim"].min()
    digests = claims["group"].map(group_texts.map(lambda text: hashlib.sha256(text.encode()).digest()))
    shares = digests.map(lambda digest: int.from_bytes(digest[:2]) / 65_536)
    is_test = claims["group"].isin(rows.loc[rows["is_test"], "claim"].map(claims["group"])) | (shares < _TEST_SHARE)
    claims["split"] = np.select([is_test, shares < _TEST_SHARE + _DEV_SHARE], [TEST, DEV], TRAIN)
    claims["is_checked"] = digests.map(lambda digest: int.from_bytes(digest[2:4]) % 3 > 0)
    messages = rows.dropna(subset="message").drop_duplicates(["message", "claim"]).drop(columns="is_test")
    return PostData(messages.join(claims[["group", "split", "is_checked"]], on="claim").reset_index(drop=True), claims)


def load_posts(split: str) -> pd.DataFrame:
    """Returns one row per post text, with `groups`: the claim groups of the post and of its near-duplicates.

    Two checkers may word the claim of one viral post differently. If that puts it in two splits, the more held-out
    one drops it.
    """
    posts = load_post_data().messages.query("kind == @POST")
    posts = posts.assign(
        copy=_group_texts(posts["message"].tolist()), level=posts["split"].map([TRAIN, DEV, TEST].index)
    )
    copies = posts.groupby("copy")
    posts = posts.assign(groups=posts["copy"].map(copies["group"].agg(lambda groups: set(map(str, groups)))))
    return posts[(posts["split"] == split) & (posts["level"] == copies["level"].transform("min"))].drop_duplicates(
        "message"
    )


def read_checkthat_2020_claims() -> pd.DataFrame:
    with zipfile.ZipFile(fetch_resource_file("checkthat2020_task2", "v3.zip")) as archive:
        return pd.read_csv(archive.open("v3.0/verified_claims.docs.tsv"), sep="\t", index_col=0)


def read_checkthat_2020_posts(split: str) -> tuple[pd.Series, pd.Series]:
    """Returns the texts and the sets of claim ids, by post id, of one of the data set's own splits."""
    file_name, directory = ("test-input.zip", "") if split == TEST else ("v3.zip", f"v3.0/{split}/")
    with zipfile.ZipFile(fetch_resource_file("checkthat2020_task2", file_name)) as archive:
        posts = pd.read_csv(archive.open(f"{directory}tweets.queries.tsv"), sep="\t", index_col=0).iloc[:, 0]
        pairs = pd.read_csv(archive.open(f"{directory}tweet-vclaim-pairs.qrels"), sep="\t", header=None)
    return posts, pairs.groupby(0)[2].agg(set)


def _read_checkthat_2020() -> pd.DataFrame:
    claims, tables = read_checkthat_2020_claims(), []
    for split in (TRAIN, DEV, TEST):
        posts, claim_id_sets = read_checkthat_2020_posts(split)
        claim_ids = claim_id_sets.explode()
        columns = {"message": posts[claim_ids.index].tolist(), "claim": claims["vclaim"][claim_ids].tolist()}
        tables.append(pd.DataFrame(columns).assign(kind=POST, is_test=split == TEST))
    questions = claims["title"].where(claims["title"].str.endswith("?"))
    tables.append(pd.DataFrame({"message": questions, "claim": claims["vclaim"], "kind": RESTATEMENT}))
    return pd.concat(tables).assign(source=CHECKTHAT_2020, language="en")


def _read_checkthat_2025() -> pd.DataFrame:
    files = {"dev-eng.csv": "en", "train-fra.csv": "fr", "train-por.csv": "pt", "dev-por.csv": "pt"}
    tables = [
        pd.read_csv(fetch_resource_file("checkthat2025_task2", name)).assign(language=language)
        for name, language in files.items()
    ]
    rows = pd.concat([*tables, _read_spanish_posts().assign(language="es", is_test=True)])
    return rows.rename(columns={"post": "message", "normalized claim": "claim"}).assign(
        kind=POST, source=CHECKTHAT_2025
    )


def _read_spanish_posts() -> pd.DataFrame:
    """Returns the half of dev-spa.csv whose claim's SHA-256 starts with an even byte. It is only ever scored."""
    half_path = get_data_directory() / "checkthat2025_task2" / "dev-spa-half.csv"
    rows = pd.read_csv(half_path if half_path.exists() else fetch_resource_file("checkthat2025_task2", "dev-spa.csv"))
    return rows[rows["normalized claim"].map(lambda claim: hashlib.sha256(claim.encode()).digest()[0] % 2 == 0)]


def _read_headlines() -> pd.DataFrame:
    claimskg = pd.read_csv(fetch_resource_file("claimskg_simba", "corpus.tsv"), sep="\t")
    hosts = claimskg["url"].str.split("/").str[2]
    claimskg["source"], claimskg["language"] = zip(*hosts.map(_CLAIMSKG_SOURCES), strict=True)
    colombiacheck = pd.read_csv(fetch_resource_file("colombiacheck", "colombiacheck_verificado.csv"))
    colombiacheck = colombiacheck.rename(
        columns={"titulo": "title", "afirmacion_verificada": "text", "calificacion": "rating"}
    )
    afp = pd.read_csv(fetch_resource_file("afp_factuel", "output_dev_afpfactuel.csv"), sep=";").rename(
        columns={"extra_title": "title", "claimReview_claimReviewed": "text", "rating_alternateName": "rating"}
    )
    rows = pd.concat(
        [claimskg, colombiacheck.assign(source="Colombiacheck", language="es"), afp.assign(source="AFP", language="fr")]
    )
    kinds = {"false": DEBUNK, "falso": DEBUNK, "faux": DEBUNK, "true": RESTATEMENT, "verdadero": RESTATEMENT}
    rows = rows.assign(kind=rows["rating"].str.lower().map(kinds)).dropna(subset=["kind", "title", "text"])
    rows = rows.assign(message=rows["title"].map(clean_text), claim=rows["text"]).drop_duplicates("message")
    # Some checkers give the headline as the claim.
    is_distinct = rows["message"].str.casefold() != rows["claim"].map(clean_text).str.casefold()
    return rows.loc[is_distinct, ["message", "claim", "kind", "source", "language"]]


def _group_texts(texts: list[str]) -> np.ndarray:
    vectors = TfidfVectorizer(strip_accents="unicode", sublinear_tf=True, max_df=0.02, dtype=np.float32)
    matrix: csr_matrix = vectors.fit_transform(texts)
    blocks = (matrix[start : start + 2048] @ matrix.T >= _MIN_DUPLICATE_COSINE for start in range(0, len(texts), 2048))
    return connected_components(vstack(list(blocks)), directed=False)[1]
