import pytest

from caribcheck.core.config import parse_config
from caribcheck.core.errors import PermanentError
from caribcheck.core.params import CheckParams


def test_retired_check_keys_are_ignored_and_other_unknown_keys_are_rejected():
    values = {"reranker": "org/reranker", "paraphrase": "org/paraphrase", "entailment": "org/entailment"}
    assert parse_config(CheckParams, values, "params.yaml") == CheckParams(entailment="org/entailment")
    with pytest.raises(PermanentError, match="entailmnt: unknown key"):
        parse_config(CheckParams, values | {"entailmnt": "org/entailment"}, "params.yaml")
