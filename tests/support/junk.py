"""JSON that no page would send, under names that the games know."""

from hypothesis import strategies as st

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
NAMES = "guess code next path undo take level seed aside rounds first practice doubles x"
JUNK_OBJECTS = st.dictionaries(st.sampled_from(NAMES.split()), JUNK, max_size=2)
