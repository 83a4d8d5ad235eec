import re
from pathlib import Path

REPO_ROOT = Path(__file__).parents[2]
_POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_group_has_possessive_quantifier():
    """Python before 3.11.5, as in Debian 12, matches these incorrectly. An atomic group is equivalent."""
    directories = ("caribcheck", "crawlers", "transforms", "training")
    files = [file for directory in directories for file in (REPO_ROOT / directory).rglob("*.py")]
    assert files and [file.name for file in files if _POSSESSIVE_GROUP.search(file.read_text())] == []
