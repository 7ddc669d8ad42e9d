from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import JSON, Boolean, Column, Double, Integer, MetaData, Table, Text, select

from parlour.server.storage.packed import Packed

TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
VALUES = {
    Text: TEXTS | st.sampled_from(["[1]", "null", "NULL"]),
    Integer: st.integers(-(2**31), 2**31 - 1),
    Double: st.floats(1e-3, 1e10),
    Boolean: st.booleans(),
    JSON: st.dictionaries(TEXTS, st.lists(st.floats(0, 1e10) | TEXTS, max_size=2), max_size=2),
}
TABLE = Table("cells", MetaData(), *(Column(kind.__name__, kind) for kind in VALUES))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(row=st.tuples(*(st.none() | values for values in VALUES.values())), count=st.integers(0, 2))
def test_packed_rows_are_exactly_those_stored(database, row, count):
    with database.writing.connect() as db:
        TABLE.create(db)
        for _ in range(count):
            db.execute(TABLE.insert().values(row))
        found = Packed(select(TABLE)).rows(db, {})
    assert [[(type(cell), cell) for cell in each] for each in found] == count * [
        [(type(cell), cell) for cell in row]
    ]
