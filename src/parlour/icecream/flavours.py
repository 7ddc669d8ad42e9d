"""The eight flavours in the box. Digits in codes count only the flavours in play, in this order."""

from parlour.core.text import t

FLAVOURS = {
    "strawberry": t("strawberry"),
    "mango": t("mango"),
    "vanilla": t("vanilla"),
    "pistachio": t("pistachio"),
    "blueberry": t("blueberry"),
    "chocolate": t("chocolate"),
    "cherry": t("cherry"),
    "mint": t("mint"),
}
