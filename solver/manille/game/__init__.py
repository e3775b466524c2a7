"""Cards, rules, legal play and scoring, on numbers."""

from . import names  # noqa: F401  (so that every message can name a card)
