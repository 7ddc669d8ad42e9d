"""What a run earns, and what a player's earnings open."""

from collections.abc import Mapping

from parlour.core.game import LadderChapter, Occasion, PlayerLevel, Standing
from parlour.core.rating import Rating, carried_on
from parlour.core.text import t
from parlour.fields import challenges, pars, puzzles, scoring
from parlour.fields.formats import Earned, FieldsChoices, FieldsSummary, JourneyStop
from parlour.fields.levels import LEVELS
from parlour.fields.run import Run

# The names in `Standing.progress`.
STARS, UNAIDED, CHALLENGE = "fields.stars.{}", "fields.unaided.{}", "fields.challenge.{}"
PUZZLE, PUZZLE_UNAIDED = "fields.puzzle.{}", "fields.puzzle_unaided.{}"
POINTS, POINTS_UNAIDED = "fields.points.{}", "fields.points_unaided.{}"
ENDLESS = "fields.endless"
# And in `Standing.bests`.
BEST = "fields.board.{}"
STARS_TO_OPEN = 1
# For a player of each level: the chapters that they pass over, and their first board.
PASSED_OVER: dict[PlayerLevel | None, int] = {"regular": 1, "expert": 2}
FIRST_BOARDS: dict[PlayerLevel | None, int] = {"regular": 4, "expert": 9}
# For each chapter.
TREATS = (
    t("a lollipop"),
    t("a jar of hearts"),
    t("a cupcake"),
    t("a doughnut"),
    t("a gingerbread house"),
    t("a sweet machine"),
)

Progress = Mapping[str, int]


def is_open(level: int, occasion: Occasion) -> bool:
    """A board with stars stays open for a player who goes down a level."""
    stars = max(occasion.progress.get(STARS.format(each), 0) for each in (level - 1, level))
    return level <= FIRST_BOARDS.get(occasion.player_level, 1) or stars >= STARS_TO_OPEN


def chapters() -> list[LadderChapter]:
    return [
        LadderChapter(
            each["title"], treat, [PUZZLE.format(n) for n in range(each["first"], each["last"] + 1)]
        )
        for number, treat in enumerate(TREATS, 1)
        for each in [puzzles.chapter(number)]
    ]


def lacks_points(progress: Progress) -> bool:
    """Whether a board was cleared before points were kept."""
    all_stars = len(scoring.STAR_PERCENTAGES)
    cleared = (level for level in LEVELS if progress.get(STARS.format(level)) == all_stars)
    return any(POINTS.format(level) not in progress for level in cleared)


def endless_rating(occasion: Occasion) -> Rating:
    """The endless puzzles begin a step higher for each chapter's worth of the ladder."""
    solved = sum(PUZZLE.format(n) in occasion.progress for n in puzzles.NUMBERS)
    step = max(solved // puzzles.PER_CHAPTER, PASSED_OVER.get(occasion.player_level, 0))
    return carried_on(occasion.recent, puzzles.STEPS) or Rating(step)


def choices(occasion: Occasion) -> FieldsChoices:
    progress, recent = occasion.progress, [each for each in occasion.recent if not each.get("day")]

    def earned(stars: str, unaided: str, number: int) -> Earned:
        return Earned(
            stars=progress.get(stars.format(number), 0),
            unaided=progress.get(unaided.format(number), 0),
        )

    def stop(level: int) -> JourneyStop:
        par, points = pars.of_level(level)["points"], progress.get(POINTS.format(level), 0)
        is_unaided = progress.get(POINTS_UNAIDED.format(level), 0) >= par
        return {
            **earned(STARS, UNAIDED, level),
            "open": is_open(level, occasion),
            "challenge": challenges.of_level(level),
            "challenge_met": CHALLENGE.format(level) in progress,
            "par": par,
            "points": points,
            "to_par": "unaided" if is_unaided else "helped" if points >= par else None,
        }

    ahead = puzzles.NUMBERS[puzzles.PER_CHAPTER * PASSED_OVER.get(occasion.player_level, 0) :]
    puzzling = bool(recent) and recent[0].get("source") in ("ladder", "endless")
    return FieldsChoices(
        journey=list(map(stop, LEVELS)),
        ladder=[earned(PUZZLE, PUZZLE_UNAIDED, number) for number in puzzles.NUMBERS],
        level=max(level for level in LEVELS if is_open(level, occasion)),
        puzzle=next((n for n in ahead if PUZZLE.format(n) not in progress), None),
        endless=progress.get(ENDLESS, 0),
        step=endless_rating(occasion).step + 1,
        latest="puzzles" if puzzling else "journey" if recent else None,
    )


def standing(run: Run) -> Standing:
    """Kept current at every move, so that closing the tab forgets no record."""
    terms, results = run.terms, run.all_results() if run.terms.on_journey else {}
    bests = {BEST.format(level): points for level, (points, _) in results.items() if points}
    progress = {STARS.format(level): stars for level, (_, stars) in results.items()}
    unaided = {UNAIDED.format(level): stars for level, (_, stars) in results.items()}
    unaided |= {CHALLENGE.format(level): 1 for level in run.challenges_met}
    for level, points in run.most_points.items() if terms.on_journey else ():
        progress[POINTS.format(level)] = unaided[POINTS_UNAIDED.format(level)] = points
    if run.won and terms.puzzle:
        progress[PUZZLE.format(terms.puzzle)] = run.stars
        unaided[PUZZLE_UNAIDED.format(terms.puzzle)] = run.stars
    if run.won and terms.step is not None:
        progress[ENDLESS] = terms.step + 1
    sets_bests = terms.pace == 1 and run.dealt.level and not terms.link
    return Standing(
        run.score,
        done=1 - run.board.left / run.dealt.board.left,
        bests={"fields": run.score, **bests} if sets_bests else {},
        progress=progress,
        unaided=unaided,
        summary=_summary(run),
        ranked=not run.was_paused,
        raised="fields" if sets_bests and run.score > run.carried else None,
    )


def _summary(run: Run) -> FieldsSummary:
    terms, tally = run.terms, run.tally
    summary = FieldsSummary(
        level=run.dealt.level,
        surprise=terms.source == "surprise",
        practice=terms.practice,
        stars=run.stars,
        paths=tally.paths,
        longest=tally.longest,
        fouls=tally.fouls,
        cleared=tally.cleared,
        tries=run.undone + 1,
    )
    if run.dealt.level is not None and (first := min(run.all_results())) < run.dealt.level:
        summary["first_level"] = first
    if run.dealt.level is None:
        summary["source"] = terms.source
    if terms.puzzle:
        summary["puzzle"] = terms.puzzle
    if terms.rating:
        summary["rating"] = terms.rating
    if terms.source == "endless" and terms.retried_step is None:
        decided = run.undone or run.ending or run.board.stranded()
        summary["right"] = run.won and not run.undone if decided else None
    return summary
