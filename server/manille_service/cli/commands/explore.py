"""`manille explore`: step through a deal in the terminal."""

import io
import sys
from contextlib import suppress
from dataclasses import replace

import manille
from manille import IllegalPlayError, InputError, OptionError, Position, Solution
from manille.catalogues import N_
from manille.deals.values.options import rules_from, with_stated
from manille.deals.values.reader import Reader
from manille.files.text import check_encoding
from manille.limits import Limits
from manille.notation.hands import read_cards
from manille.notation.options import RawOptions
from manille.notation.words import Vocabulary, read_trump
from manille.questions.question import Solver
from manille.questions.solve import Solve

from ...errors import ServiceError
from ...render.solutions import show_solution
from ..asking import ask_of, solver_for
from ..flags import CONTRACT, ENDING, GAME, SERVICE, takes
from ..inputs import command
from ..speaking import in_words, say, terminal

_HELP = N_("Type a card to play it, or: best (b), undo (u), trump SUIT (t), help (?), quit (q).")


@command
@takes("deal", CONTRACT, GAME, ENDING, "encoding timeout", SERVICE)
def explore(options: RawOptions) -> None:
    """Step through a deal, with each card's value in view.

    Play a card or the best one, undo, or change the trump. Without --trump it starts with
    the first suit.

    \b
    manille explore "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H
    """
    options = dict(with_stated(options))
    if not options.keys() & {"trump", "turned"}:
        options["trump"] = rules_from(options).trumps[0]
    position = Position.read(Reader(options))
    check_encoding(options.get("encoding"))
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its line editing)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=options.get("encoding"), errors="backslashreplace")
    with solver_for(options) as solver:
        Explorer(position, solver, options.get("lang", "en"), options.get("timeout")).run()


class Explorer:
    def __init__(
        self, position: Position, solver: Solver, lang: str, timeout: float | None
    ) -> None:
        self._solver, self._words, self._timeout = solver, terminal(), timeout
        self._help = self._words.gettext(_HELP)
        self._vocabulary = Vocabulary.of(position.rules.pack, lang)
        self._position = position
        self._solution = self._show(position)
        # What undo goes back through: each card given at the start, then each step taken.
        self._earlier = [*map(position.before, range(len(position.played)))]

    def run(self) -> None:
        say(f"\n{self._help}")
        was_interrupted = False
        while True:
            try:
                line = input("> ").strip()
                was_interrupted = False
                if line.lower() in ("q", "quit", "exit"):
                    return
                self._obey(line)
            except EOFError:
                return
            except KeyboardInterrupt:
                if was_interrupted:
                    raise
                was_interrupted = True
                say("\n" + self._words.gettext("Type quit, or press Ctrl-C again, to leave."))
            except (InputError, manille.TimedOutError, ServiceError) as error:
                say(f"{in_words(error, self._words)}\n{self._help}")

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if line.lower() in ("", "?", "h", "help"):
            say(self._help)
        elif line.lower() in ("u", "undo"):
            self._undo()
        elif line.lower() in ("b", "best"):
            if self._solution.best is None:
                raise IllegalPlayError.of("deal_over", "play")
            self._go_to(self._position.play(self._solution.best))
        elif word.lower() in ("t", "trump"):
            self._change_trump(rest)
        else:
            played = self._position.played + read_cards(line, self._vocabulary, "play")
            self._go_to(replace(self._position, played=played))

    def _undo(self) -> None:
        if not self._earlier:
            raise OptionError.of("nothing_to_undo", "play")
        self._solution = self._show(self._earlier[-1])
        self._position = self._earlier.pop()

    def _change_trump(self, text: str) -> None:
        trump = read_trump(text, self._vocabulary)
        deal, bidding = self._position.deal, self._position.bidding
        try:
            position = Position(deal, trump, played=self._position.played, bidding=bidding)
        except IllegalPlayError:
            _ = self._words.gettext
            say(_("The play so far is not legal with that trump: back to the first lead."))
            position = Position(deal, trump, bidding=bidding)
        self._go_to(position)

    def _go_to(self, position: Position) -> None:
        self._solution = self._show(position)
        self._earlier.append(self._position)
        self._position = position

    def _show(self, position: Position) -> Solution:
        solution = ask_of(self._solver, Solve(position), Limits(self._timeout, threads=None))
        say(show_solution(position, solution, self._words))
        return solution
