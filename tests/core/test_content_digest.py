import hashlib
from datetime import UTC, datetime

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.core.records.schema import compute_content_digest


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.none() | st.datetimes(datetime(1971, 1, 1), datetime(2099, 1, 1), timezones=st.just(UTC)), min_size=1)
)
def test_content_digest_matches_earlier_releases(dates):
    """Otherwise an upgrade would release the same rows again."""
    rows = pd.DataFrame({"published": pd.Series(dates, dtype="datetime64[us, UTC]"), "text": "Rain"})
    assert (
        compute_content_digest(rows)
        == hashlib.sha256(rows.to_json(orient="records", date_format="iso").encode()).hexdigest()
    )
