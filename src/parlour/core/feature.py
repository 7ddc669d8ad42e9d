"""What a feature's folder offers to shared code and the hosts, which know no feature by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from parlour.core.game import AnyGame
from parlour.core.subject import Subject

if TYPE_CHECKING:
    from parlour.core.app import App


@dataclass(frozen=True)
class Feature:
    """Its package has this as `FEATURE` in `feature.py`, and what browsers get in `web/`."""

    package: str
    # It has the feature's name. Its pages are found among the templates: see `shell/pages.py`.
    game: AnyGame | None = None
    subject: Subject = field(default_factory=Subject)
    # Those that declare operations for both hosts.
    operations: Sequence[ModuleType] = ()
    # Adds its parts to an application, on both hosts.
    install: Callable[["App"], None] = lambda _: None
    # Templates in `web/`, by their page's path. A path with `{game}` makes a page for each game.
    pages: Mapping[str, str] = field(default_factory=dict)
    # Given to every template.
    constants: Mapping[str, object] = field(default_factory=dict)
    # These two modules are only named, so that the static site leaves them and their libraries out.
    # The first has a Typer `app`. For the second, see `hosts/server/serving.py`.
    commands: str = ""
    serving: str = ""

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]


def load_features(*packages: str) -> tuple[Feature, ...]:
    return tuple(import_module(f"{package}.feature").FEATURE for package in packages)


def games_of(features: Iterable[Feature]) -> dict[str, AnyGame]:
    return {feature.game.name: feature.game for feature in features if feature.game}
