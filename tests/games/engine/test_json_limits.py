import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import json_limits
from games.engine.json_limits import MAX_DEPTH, TooComplex

TEXT = st.text('[]{},"\\é ', max_size=8)
JSON = st.recursive(
    st.none() | st.integers() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner)
)


def count(value):
    """The values inside this one, and one more for each empty list or object."""
    if not isinstance(value, list | dict):
        return 0
    items = list(value.values()) if isinstance(value, dict) else value
    return max(len(items), 1) + sum(map(count, items))


@settings(derandomize=True, database=None, deadline=None)
@given(value=JSON, chunk_bytes=st.integers(1, 9))
def test_punctuation_in_strings_is_not_counted_wherever_a_chunk_ends(value, chunk_bytes):
    data = json.dumps([value], ensure_ascii=False).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_limits, "CHUNK_BYTES", chunk_bytes)
        json_limits.check(data, count([value]))
        with pytest.raises(TooComplex, match="values"):
            json_limits.check(data, count([value]) - 1)


@pytest.mark.parametrize("padding", [0, json_limits.CHUNK_BYTES])
def test_depth_is_limited_across_chunks(padding):
    def nested(depth):
        return b'{"]]":' + b" " * padding + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"

    json_limits.check(nested(MAX_DEPTH), 1000)
    with pytest.raises(TooComplex, match="64 deep"):
        json_limits.check(nested(MAX_DEPTH + 1), 1000)
