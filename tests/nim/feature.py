from parlour.core.feature import Feature
from tests.nim.game import Nim

FEATURE = Feature("tests.nim", game=Nim())
