"""What boards are called: forty stops on the Journey, and made-up places for surprise boards.

Keys are stored with games, and seeds choose words by their position. So no word of a surprise
name may be changed, moved, added or removed; translations may change freely.
"""

from dataclasses import dataclass

from parlour.core.text import Language, Phrase, Text, t, tc
from parlour.fields.chance import Chance
from parlour.refusal import Malformed, quote

JOURNEY = (
    tc("journey", "The Shop Bell"),
    tc("journey", "Pocket Money"),
    tc("journey", "Sticky Fingers"),
    tc("journey", "Lollipop Lane"),
    tc("journey", "The Top-Shelf Jar"),
    tc("journey", "Granny’s Secret Tin"),
    tc("journey", "Behind the Counter"),
    tc("journey", "The Liquorice Door"),
    tc("journey", "Marshmallow Meadow"),
    tc("journey", "The Jelly Bear Picnic"),
    tc("journey", "Doughnut Roundabout"),
    tc("journey", "The Wafer Bridge"),
    tc("journey", "Humming Honey Hill"),
    tc("journey", "Gingerbread Village"),
    tc("journey", "The Cocoa Mill"),
    tc("journey", "The Last Train to Toffee"),
    tc("journey", "Lemonade Harbour"),
    tc("journey", "Captain Crumb’s Ship"),
    tc("journey", "The Wobbling Sea"),
    tc("journey", "Storm in a Teacup"),
    tc("journey", "The Barley Sugar Lighthouse"),
    tc("journey", "Chocolate Coin Island"),
    tc("journey", "The Marzipan Mermaid"),
    tc("journey", "Treacle Whirlpool"),
    tc("journey", "Nutcracker Pass"),
    tc("journey", "The Rock Candy Caves"),
    tc("journey", "Peppermint Glacier"),
    tc("journey", "The Sweet-Toothed Yeti"),
    tc("journey", "Icing Sugar Blizzard"),
    tc("journey", "The Caramel Volcano"),
    tc("journey", "The Dragon’s Pantry"),
    tc("journey", "Meringue Summit"),
    tc("journey", "The Bubblegum Balloon"),
    tc("journey", "Candyfloss Clouds"),
    tc("journey", "The Rainbow Kitchen"),
    tc("journey", "The Nibbled Moon"),
    tc("journey", "The Sherbet Comet"),
    tc("journey", "The Milkshake Way"),
    tc("journey", "The Sugar Queen’s Palace"),
    tc("journey", "The Cherry on Top"),
)

# An adjective is translated once for each gender of the language: "Senny/Senna/Senne".
MOODS = (
    tc("adjective: m/f/n", "Ancient"),
    tc("adjective: m/f/n", "Bouncy"),
    tc("adjective: m/f/n", "Cheerful"),
    tc("adjective: m/f/n", "Colourful"),
    tc("adjective: m/f/n", "Cosy"),
    tc("adjective: m/f/n", "Crooked"),
    tc("adjective: m/f/n", "Crunchy"),
    tc("adjective: m/f/n", "Dancing"),
    tc("adjective: m/f/n", "Distant"),
    tc("adjective: m/f/n", "Dreamy"),
    tc("adjective: m/f/n", "Enchanted"),
    tc("adjective: m/f/n", "Fluffy"),
    tc("adjective: m/f/n", "Flying"),
    tc("adjective: m/f/n", "Forgotten"),
    tc("adjective: m/f/n", "Fragrant"),
    tc("adjective: m/f/n", "Frosty"),
    tc("adjective: m/f/n", "Giant"),
    tc("adjective: m/f/n", "Giggling"),
    tc("adjective: m/f/n", "Golden"),
    tc("adjective: m/f/n", "Hidden"),
    tc("adjective: m/f/n", "Lucky"),
    tc("adjective: m/f/n", "Melting"),
    tc("adjective: m/f/n", "Misty"),
    tc("adjective: m/f/n", "Mysterious"),
    tc("adjective: m/f/n", "Quiet"),
    tc("adjective: m/f/n", "Royal"),
    tc("adjective: m/f/n", "Singing"),
    tc("adjective: m/f/n", "Sleepy"),
    tc("adjective: m/f/n", "Snowy"),
    tc("adjective: m/f/n", "Sparkling"),
    tc("adjective: m/f/n", "Spotted"),
    tc("adjective: m/f/n", "Starry"),
    tc("adjective: m/f/n", "Sticky"),
    tc("adjective: m/f/n", "Striped"),
    tc("adjective: m/f/n", "Sunny"),
    tc("adjective: m/f/n", "Tiny"),
    tc("adjective: m/f/n", "Whispering"),
    tc("adjective: m/f/n", "Wild"),
    tc("adjective: m/f/n", "Windy"),
    tc("adjective: m/f/n", "Wobbly"),
)

# Translated in the form that says what the place is made of: "z karmelu", "karameļu".
SWEETS = (
    tc("made of", "Almond"),
    tc("made of", "Apricot"),
    tc("made of", "Biscuit"),
    tc("made of", "Blueberry"),
    tc("made of", "Candyfloss"),
    tc("made of", "Caramel"),
    tc("made of", "Cherry"),
    tc("made of", "Chocolate"),
    tc("made of", "Cinnamon"),
    tc("made of", "Coconut"),
    tc("made of", "Cranberry"),
    tc("made of", "Doughnut"),
    tc("made of", "Fudge"),
    tc("made of", "Gingerbread"),
    tc("made of", "Halva"),
    tc("made of", "Hazelnut"),
    tc("made of", "Honey"),
    tc("made of", "Jelly"),
    tc("made of", "Liquorice"),
    tc("made of", "Lollipop"),
    tc("made of", "Marmalade"),
    tc("made of", "Marshmallow"),
    tc("made of", "Marzipan"),
    tc("made of", "Meringue"),
    tc("made of", "Nougat"),
    tc("made of", "Pancake"),
    tc("made of", "Pudding"),
    tc("made of", "Raisin"),
    tc("made of", "Raspberry"),
    tc("made of", "Strawberry"),
    tc("made of", "Toffee"),
    tc("made of", "Wafer"),
)

# A place is translated with its gender: "wieża/f".
PLACES = (
    tc("place/gender", "Avenue"),
    tc("place/gender", "Bay"),
    tc("place/gender", "Bridge"),
    tc("place/gender", "Canyon"),
    tc("place/gender", "Carousel"),
    tc("place/gender", "Castle"),
    tc("place/gender", "Cave"),
    tc("place/gender", "Circus"),
    tc("place/gender", "Cloud"),
    tc("place/gender", "Cottage"),
    tc("place/gender", "Desert"),
    tc("place/gender", "Factory"),
    tc("place/gender", "Forest"),
    tc("place/gender", "Fortress"),
    tc("place/gender", "Fountain"),
    tc("place/gender", "Garden"),
    tc("place/gender", "Harbour"),
    tc("place/gender", "Hill"),
    tc("place/gender", "Island"),
    tc("place/gender", "Kingdom"),
    tc("place/gender", "Lagoon"),
    tc("place/gender", "Lake"),
    tc("place/gender", "Lighthouse"),
    tc("place/gender", "Market"),
    tc("place/gender", "Maze"),
    tc("place/gender", "Meadow"),
    tc("place/gender", "Mountain"),
    tc("place/gender", "Nest"),
    tc("place/gender", "Planet"),
    tc("place/gender", "Pyramid"),
    tc("place/gender", "River"),
    tc("place/gender", "Ship"),
    tc("place/gender", "Station"),
    tc("place/gender", "Tower"),
    tc("place/gender", "Town"),
    tc("place/gender", "Tunnel"),
    tc("place/gender", "Valley"),
    tc("place/gender", "Village"),
    tc("place/gender", "Volcano"),
    tc("place/gender", "Waterfall"),
)

GENDERS = ("m", "f", "n")


class Name(Phrase):
    @property
    def key(self) -> str:
        """A short text from which `from_key` gives the name back."""
        raise NotImplementedError


@dataclass(frozen=True)
class JourneyName(Name):
    level: int

    @property
    def key(self) -> str:
        return f"journey-{self.level}"

    def say(self, language: Language) -> str:
        return JOURNEY[self.level - 1].say(language)


@dataclass(frozen=True)
class SurpriseName(Name):
    mood: str
    sweet: str
    place: str

    @property
    def key(self) -> str:
        return f"{self.mood}-{self.sweet}-{self.place}"

    def say(self, language: Language) -> str:
        place, _, gender = _PLACES[self.place].say(language).partition("/")
        forms = _MOODS[self.mood].say(language).split("/")
        mood = dict(zip(GENDERS, forms, strict=False)).get(gender, forms[0])
        # Translators: a board's name, such as "Sleepy Caramel Tower".
        name = t("{mood} {sweet} {place}", mood=mood, sweet=_SWEETS[self.sweet], place=place)
        return name.say(language)


def _by_key(words: tuple[Text, ...]) -> dict[str, Text]:
    return {word.message.lower(): word for word in words}


_MOODS, _SWEETS, _PLACES = _by_key(MOODS), _by_key(SWEETS), _by_key(PLACES)
_STOPS = {name.key: name for name in map(JourneyName, range(1, len(JOURNEY) + 1))}


def make_up(chance: Chance) -> Name:
    return SurpriseName(*(chance.pick(list(words)) for words in (_MOODS, _SWEETS, _PLACES)))


def from_key(key: str) -> Name:
    if key in _STOPS:
        return _STOPS[key]
    match key.split("-"):
        case [mood, sweet, place] if mood in _MOODS and sweet in _SWEETS and place in _PLACES:
            return SurpriseName(mood, sweet, place)
    raise Malformed(t("No board has the name {key}.", key=quote(key)))
