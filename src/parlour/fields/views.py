"""What a player sees of a run."""

from parlour.core.text import Phrase, t
from parlour.fields import challenges, names, progress, puzzles, reasons, scoring
from parlour.fields.formats import FieldsView, Rung
from parlour.fields.levels import STAGES, stage_of
from parlour.fields.run import GRACE, Run


def view(run: Run, sealed: bool, now: float) -> FieldsView:
    terms, dealt, seconds_left = run.terms, run.dealt, run.seconds_left(now)
    disclosed, last = run.ending is not None and not sealed, dealt.level == terms.last_level
    seen: FieldsView = {
        "status": run.status,
        "ending": "won" if run.won and dealt.level and not terms.is_lent else run.ending,
        "score": run.score,
        "source": terms.source,
        "level": dealt.level,
        "region": dealt.level and STAGES.index(stage_of(dealt.level)) + 1,
        "last": last,
        "opens_next": run.stars >= progress.STARS_TO_OPEN and not last,
        "name": _name(run),
        "board": [] if run.paused else run.board.lines(),
        "start": [] if run.paused else dealt.board.lines(),
        "paths": [] if run.paused else run.paths,
        "stranded": [] if run.paused else run.board.stranded(),
        "dealt": dealt.board.left,
        "left": run.board.left,
        "stars": run.stars,
        "star_shares": scoring.STAR_PERCENTAGES,
        "fouls": run.tally.fouls,
        "points": run.points,
        "seconds": None if terms.pace is None else dealt.seconds * terms.pace,
        "seconds_left": None if seconds_left is None else round(seconds_left, 2),
        "grace": GRACE,
        "paused": run.paused,
        "can_pause": not (terms.contest or run.ending or run.paused),
        "practice": terms.practice,
        "can_undo": run.before is not None,
        "surprise": terms.source == "surprise",
        "seed": terms.seed if disclosed or not terms.contest else None,
        "contest": terms.contest,
    }
    if terms.step is not None:
        seen["step"], seen["steps"] = terms.step + 1, puzzles.STEPS
    if terms.link:
        seen["link"] = terms.link
    if terms.puzzle:
        seen["rung"] = _rung(terms.puzzle)
    if terms.on_journey and dealt.level:
        challenge = seen["challenge"] = challenges.of_level(dealt.level)
        seen["challenge_in_reach"] = challenges.is_in_reach(challenge, run.board, len(run.paths))
        seen["challenge_met"] = dealt.level in run.challenges_met
    if run.ending == "cleared":
        seen["bonus"] = {"clear": scoring.CLEAR_BONUS, "speed": run.speed_bonus}
    elif dealt.solution and (run.ending == "stuck" or (run.ending and seen["stranded"])):
        seen["missed"] = puzzles.chapter(reasons.missed_in(dealt.board, run.paths))
    if disclosed:
        seen["solution"] = [path.split() for path in dealt.solution]
    return seen


def _name(run: Run) -> Phrase:
    if run.terms.puzzle:
        return puzzles.chapter_of(run.terms.puzzle)["title"]
    if run.terms.source == "endless":
        return t("Endless puzzles")
    if run.dealt.name:
        return names.from_key(run.dealt.name)
    return t("A friend’s board") if run.terms.link else t("A board of your own")


def _rung(puzzle: int) -> Rung:
    chapter = puzzles.chapter_of(puzzle)
    return Rung(
        puzzle=puzzle,
        next=puzzle + 1 if puzzle + 1 in puzzles.NUMBERS else None,
        chapter=chapter,
        example=puzzles.chapters()[chapter["number"] - 1]["example"],
    )
