"""The reasons for rejecting a readable capture. The validate stage reads them too."""

PLACEHOLDER_REASON = "one page at many addresses"
UNRELATED_REASON = "not a version of the archived story"
OUTLIER_REASON = "unlike the site's articles"
MOVED_REASON = "moved to another address"
SUPERSEDED_REASON = "captured again"
