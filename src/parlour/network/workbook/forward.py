"""A forward pass in short formulas, for the places where it is used and not explained."""

from collections.abc import Mapping, Sequence

from parlour.network.working import Working


def unit_formulas(
    working: Working, cells: Mapping[str, str], inputs: str, hidden: Sequence[str]
) -> list[str]:
    """For the hidden units, then the outputs.

    `cells` has the weights and biases. `inputs` is a range, and `hidden` are cells side by side.
    """
    squeeze = next(line for line in working.lines if line.rule == "sigmoid")
    formulas = []
    for node in working.nodes:
        sources = inputs if node in working.hidden else span(hidden)
        weights = span([cells[weight] for weight in node.weights])
        formulas.append(squeeze.formula([f"SUMPRODUCT({sources},{weights})+{cells[node.bias]}"]))
    return formulas


def error_formula(targets: str, outputs: Sequence[str]) -> str:
    return f"0.5*SUMXMY2({targets},{span(outputs)})"


def span(cells: Sequence[str]) -> str:
    """The range from the first to the last."""
    return f"{cells[0]}:{cells[-1].rpartition('!')[2]}"


def row_of(table: str, row: str, width: int) -> str:
    """Gnumeric does not take INDEX(table, row, 0) for a whole row."""
    return f"INDEX({table},{row},1):INDEX({table},{row},{width})"
