"""A short run of the checks that `python -m tools.fuzz` runs at length."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.parsers import PARSERS

# Inputs on which a parser has failed, or been slow.
FINDINGS = [
    ("tables", b'<row r="2e21"><c r="A1"><v>1</v></c></row>'),
]


@pytest.mark.parametrize(("name", "data"), FINDINGS)
def test_what_fuzzing_found(name, data):
    PARSERS[name].check(data)


@pytest.mark.parametrize("name", PARSERS)
@given(draws=st.data())
def test_damaged_input_is_read_or_refused(name, draws):
    check, seeds = PARSERS[name]
    data = bytearray(draws.draw(st.sampled_from(seeds)))
    piece = st.binary(max_size=3) | st.text(max_size=3).map(str.encode)
    edits = st.tuples(st.integers(0, len(data)), st.integers(0, 4), piece)
    for start, length, new in draws.draw(st.lists(edits, max_size=3)):
        data[start : start + length] = new
    check(bytes(data))
