import pytest

from caribcheck.cache.code_hash import _scan_file


@pytest.mark.parametrize(
    ("source", "is_equivalent"),
    [
        ('"""Module."""\n# Comment\ndef f(\n  a,\n):\n  """Function."""\n  return [(a), "b", 0x1]\n', True),
        ("def f(a): return [a, 'c', 1]", False),
        ("def f(a): return [a, 'b', True]", False),
        ("def f(a): return [[a, 'b'], 1]", False),
        ("def f(a): return ['a', 'b', 1]", False),
        ("def f(*, a): return [a, 'b', 1]", False),
    ],
)
def test_code_hash_ignores_only_comments_docstrings_and_formatting(tmp_path, source, is_equivalent):
    (tmp_path / "original.py").write_text("def f(a): return [a, 'b', 1]")
    (tmp_path / "edited.py").write_text(source)
    assert (_scan_file(tmp_path / "original.py") == _scan_file(tmp_path / "edited.py")) == is_equivalent
