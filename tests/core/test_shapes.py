from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.shapes import read
from parlour.refusal import Malformed


class Topping(TypedDict):
    name: str
    grams: NotRequired[float]


@dataclass
class Cone:
    holder: Literal["cone"]
    scoops: Annotated[int, range(1, 4)] = 1
    toppings: list[Topping] = field(default_factory=list)
    size: tuple[int, int] | None = None


@dataclass
class Cup:
    holder: Literal["cup", "tub"]
    made: date
    label: Annotated[str, lambda given: str(given).upper()] = ""
    spoon: bool | str = False


def test_a_union_is_told_apart_by_its_first_field():
    cone = {"holder": "cone", "toppings": [{"name": "nuts", "grams": 5}], "size": [1, 2]}
    assert read(Cone | Cup, cone) == Cone("cone", 1, [{"name": "nuts", "grams": 5.0}], (1, 2))
    tub = {"holder": "tub", "made": "2027-03-28", "label": "a", "spoon": "wood"}
    assert read(Cone | Cup, tub) == Cup("tub", date(2027, 3, 28), "A", "wood")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"holder": "hat"}, "“holder” must be one of cone, cup and tub."),
        ({"scoops": True}, "“scoops” must be a whole number from 1 to 3."),
        ({"toppings": {}}, "“toppings” must be a list."),
        ({"toppings": [1]}, "“toppings” must be a JSON object."),
        ({"toppings": [{}]}, "“name” is missing."),
        ({"toppings": [{"name": "", "grams": float("nan")}]}, "“grams” must be a number."),
        ({"size": [1]}, "“size” must hold 2 items."),
        ({"kale": 1}, "“kale” is not known here. Known: holder, scoops, toppings and size."),
        ({"holder": "cup", "made": "2027-02-30"}, "“made” must be a date, such as 2027-03-28."),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(wrong, cause):
    with pytest.raises(Malformed) as refused:
        read(Cone | Cup, {"holder": "cone"} | wrong)
    assert str(refused.value) == cause


NAMES = st.sampled_from(["scoops", "toppings", "size", "name", "grams"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
)


@given(st.dictionaries(NAMES, JUNK, max_size=2))
def test_junk_is_refused_or_reads_the_same_twice(junk):
    try:
        cone = read(Cone, {"holder": "cone", **junk})
    except Malformed:
        return
    assert read(Cone, asdict(cone)) == cone
