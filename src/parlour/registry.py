"""The one place that names the features, in the order in which pages list them."""

from parlour.core.feature import games_of, load_features

FEATURES = load_features(
    "parlour.icecream",
    "parlour.fields",
    "parlour.classroom",
    "parlour.network",
)
GAMES = games_of(FEATURES)
