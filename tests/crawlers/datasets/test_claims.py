import pytest

from caribcheck.core.params import DatasetParams
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.crawlers.datasets.claims import read_datasets
from caribcheck.crawlers.datasets.declarations import load_dataset_declarations

# Input rows and kept rows, then the kept rows that are false, true, dated and linked.
COUNTS = {
    "coaid": (5975, 5975, 953, 5022, 0, 0),
    "poynter_ifcn": (7968, 7968, 6866, 0, 0, 7941),
    "afp_factuel": (2842, 2807, 1816, 11, 2807, 2807),
    "puerto_rico_news": (2371, 2371, 0, 0, 2367, 2371),
    "constraint2021": (10700, 10700, 5100, 5600, 0, 0),
    "politifact": (20970, 20780, 13409, 4481, 20780, 17569),
    "snopes": (8738, 8737, 5082, 1374, 0, 0),
    "liar": (12836, 12629, 5548, 4505, 0, 0),
    "spanish_fake_news_corpus": (1543, 1349, 631, 718, 0, 0),
    "xfact_es_test": (211, 211, 25, 82, 0, 0),
    "checkthat_task3": (1876, 1827, 881, 409, 0, 0),
    "isot_sample": (3000, 3000, 1500, 1500, 2998, 0),
    "mumin_verdicts": (906, 906, 422, 19, 771, 0),
    "cuba_covid_news": (43, 43, 0, 0, 43, 43),
    "coronanet": (2088, 2088, 0, 0, 2088, 0),
}


@pytest.mark.parametrize("name", load_dataset_declarations())
@pytest.mark.slow
def test_every_declared_dataset_is_read(real_data, name):
    claims, stats = read_datasets([DatasetParams(name=name)])
    verdicts = claims["rating"].dropna().map(get_verdict).tolist()
    non_null_counts = claims[["published", "url"]].count()
    assert (stats.items_in, len(claims), verdicts.count("false"), verdicts.count("true"), *non_null_counts) == COUNTS[
        name
    ]
    assert set(claims["presume_real"]) == {name == "puerto_rico_news"} and not claims["redistribute"].any()
    assert not claims["text"].str.contains(r"Evidence_1|\*NUMBER\*").any()
    if name == "poynter_ifcn":
        assert (
            set(claims["year"]) == {2020} and claims["publisher"].notna().all() and claims["explanation"].count() > 7900
        )
    if name == "coronanet":
        assert claims["home"].nunique() == 10
