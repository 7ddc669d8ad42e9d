"""The coach: best guesses by exact search, and good ones where that is too much work."""

from parlour.icecream.coach.advice import Advice, advise, optimal_total
from parlour.icecream.coach.puzzles import Puzzle, deal_puzzle
from parlour.icecream.coach.review import Review, ReviewedGuess, review_game
from parlour.icecream.coach.strategies import Strategy, strategy

__all__ = [
    "Advice",
    "Puzzle",
    "Review",
    "ReviewedGuess",
    "Strategy",
    "advise",
    "deal_puzzle",
    "optimal_total",
    "review_game",
    "strategy",
]
