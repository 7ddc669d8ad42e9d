"""The coach: best guesses by exact search."""

from parlour.icecream.coach.advice import Advice, advise, optimal_total
from parlour.icecream.coach.puzzles import Puzzle, deal_puzzle
from parlour.icecream.coach.review import Review, ReviewedGuess, review_game

__all__ = [
    "Advice",
    "Puzzle",
    "Review",
    "ReviewedGuess",
    "advise",
    "deal_puzzle",
    "optimal_total",
    "review_game",
]
