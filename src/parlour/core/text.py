"""Texts for people, kept untranslated until the reader's language is known.

`t`, `tn` and `tc` mark a text for the catalogs, under the same names in Python, templates and
JavaScript. Placeholders are `{names}`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations

Language = NullTranslations
ENGLISH = Language()


class Phrase:
    """Anything that can be said in each language. `str` gives the English."""

    def say(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.say(ENGLISH)


@dataclass(frozen=True)
class Text(Phrase):
    message: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: tuple[str, int] | None = None
    context: str | None = None

    def say(self, language: Language) -> str:
        if self.plural:
            template = language.ngettext(self.message, *self.plural)
        elif self.context:
            template = language.pgettext(self.context, self.message)
        else:
            template = language.gettext(self.message)
        return template.format_map({k: _say(v, language) for k, v in self.values.items()})


def _say(value: object, language: Language) -> object:
    """A value may be a phrase itself, or a list, which reads "a, b and c"."""
    if isinstance(value, Phrase):
        return value.say(language)
    if isinstance(value, list | tuple):
        *others, last = [str(_say(item, language)) for item in value or ["–"]]
        if not others:
            return last
        return t("{others} and {last}", others=", ".join(others), last=last).say(language)
    return value


def t(message: str, /, **values: object) -> Text:
    return Text(message, values)


def tn(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """A text that agrees with the number `{n}`."""
    return Text(singular, {"n": n, **values}, plural=(plural, n))


def tc(context: str, message: str, /, **values: object) -> Text:
    """A text whose translation depends on where it stands, such as a word's case or gender."""
    return Text(message, values, context=context)
