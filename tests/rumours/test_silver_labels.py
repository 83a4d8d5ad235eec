"""Labelling new posts from a labelled set."""

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.rumours.posts.loader import LabelledPosts
from caribcheck.rumours.stance.silver_labels import predict_silver_labels
from tests.support.stance_posts import generate_posts


def test_silver_labels_use_only_labelled_stances(tmp_path):
    def predict_stances(labelled_posts, texts):
        return predict_silver_labels(labelled_posts, texts, Workspace(tmp_path))["stance"].fillna("").tolist()

    new_texts = [
        "pray, the ferry sank",
        "ferry hoax",
        "anyone know? really?",
        "mango season at the market",
        "",
        "@ferry",
    ]
    texts, labels = generate_posts(120)
    assert predict_stances(LabelledPosts(texts, labels), new_texts) == ["believe", "deny", "question", "", "", ""]
    assert (
        predict_stances(LabelledPosts(texts, [stance.replace("deny", "question") for stance in labels]), new_texts[1:3])
        == ["question"] * 2
    )
    assert predict_stances(LabelledPosts(texts, labels), []) == []
    with pytest.raises(CaribcheckError, match="0 unrelated posts"):
        predict_stances(LabelledPosts(new_texts * 9, ["believe", "deny"] * 27), new_texts)
