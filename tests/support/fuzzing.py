"""Hypothesis strategies for what a socket might be sent. FUZZ_EXAMPLES asks for a longer run."""

import json
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

# Hypothesis mixes in constants from whichever of our modules have been imported, so even
# derandomized examples would change with the order of the tests. A longer run is welcome to them.
if "FUZZ_EXAMPLES" not in os.environ:
    providers._get_local_constants = providers.Constants

quick = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

any_text = st.text(st.characters(exclude_categories=()), max_size=20)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)


def messages(tag, kinds, **fields):
    """Mostly objects of a known kind, whose fields are plausible or anything; sometimes junk."""
    optional = {name: plausible | any_json for name, plausible in fields.items()}
    shaped = st.fixed_dictionaries({tag: st.sampled_from(kinds)}, optional=optional).map(json.dumps)
    deep = st.sampled_from(
        ["[" * 8000, f'{{"{tag}":"{kinds[0]}","x":' + "[" * 4000 + "]" * 4000 + "}"]
    )
    junk = any_json.map(json.dumps) | st.text(max_size=20) | st.binary(max_size=20) | deep
    return st.lists(st.one_of(shaped, shaped.map(str), shaped.map(str.strip), junk), max_size=8)
