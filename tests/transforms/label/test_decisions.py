from caribcheck.core.records.reviews import Decision, Reviews
from tests.support.synthetic_items import HOAX, make_claims, make_item


def test_private_import_does_not_reopen_a_decision_on_a_public_row():
    public_item = make_item(HOAX, origin="dataset", rating="False")
    private_item = make_item(HOAX, origin="import", import_id="notes", redistribute=False, rating="True")
    reviews = Reviews({public_item.id: Decision("other", HOAX, make_claims(public_item)["seen"][0])})
    public_row = make_claims(public_item, private_item, reviews=reviews).iloc[0]
    assert (public_row["verdict"], public_row["label_basis"]) == ("other", "reviewer")
