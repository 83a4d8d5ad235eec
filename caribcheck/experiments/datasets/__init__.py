"""Public data sets, as the studies use them."""
