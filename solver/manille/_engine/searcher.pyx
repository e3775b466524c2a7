# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The search as Python calls it: each method asks one question about a position."""

from cpython.exc cimport PyErr_CheckSignals
from libc.limits cimport INT_MAX
from libc.stdint cimport UINT64_MAX, int8_t, int32_t, uint8_t, uint64_t

from ..game.state_row cimport StateRow
from .best_cards cimport best_cards_beside, first_best_card
from .bits cimport NO_CARD, SUIT_BITS, Cards, bit, has
from .driver cimport Goal, estimate, goal_of, narrow, value_after, value_each_card, value_of
from .features cimport WEIGHT_COUNT
from .laboratory cimport PHANTOMS, uses
from .phantoms cimport longest_holdings
from .root cimport ActualTrick, Root, equal_to_previous, fill_lookups, is_playable, legal_at, set_up
from .rough_search cimport set_breadth, takes_trick, value_cards_roughly
from .state cimport MAX_TRICKS, Rules, take_rules
from .storage cimport (
    Storage,
    allocate,
    borrow_shelves,
    bytes_a_page,
    offer_shelves,
    release,
    size_shelves,
)
from .workspace cimport NODES_BETWEEN_POLLS, Search, forget

from ..errors import CancelledError

cdef enum:
    # Phantoms pay at no-trump, with so many tricks left, where the longest holdings of the four
    # suits add up to so many cards: in nearly all deals of 48 cards, and in few of 32.
    GHOST_TRICKS = 6
    GHOST_HOLDINGS = 16
    NEVER = MAX_TRICKS + 1

SMALLEST_TABLE = bytes_a_page()


cdef bint caller_must_stop(void* caller) noexcept with gil:
    cdef Searcher searcher = <Searcher>caller
    try:
        PyErr_CheckSignals()
        if searcher.check is not None:
            searcher.check()
        if searcher.search.nodes >= searcher.search.most_nodes:
            raise CancelledError("the search has had its nodes")
    except BaseException as error:
        searcher.interruption = error
        return True
    return False


cdef class Searcher:
    """A table and the search that fills it. For one thread at a time.

    A *state* is the four hands as they were when the trick began, its leader's first;
    the cards played to it; a bit for each suit whose seven is still barred; and the leader's
    seat, so that what is learnt of each player carries over to the next state.
    Values are the points that the side on turn takes from this trick on.
    """

    cdef Search search
    cdef Storage storage
    cdef Searcher helped  # kept alive while its shelves are in use
    cdef tuple first_state
    cdef bint is_rough
    cdef readonly size_t table_bytes
    cdef public int ghost_tricks, ghost_holdings  # until `start`; the tests lower them
    cdef int trump
    cdef int counting_ranks
    cdef object rules
    cdef bytes weights
    cdef object check
    cdef object interruption

    def __cinit__(self, size_t table_bytes):
        self.table_bytes = table_bytes
        allocate(&self.storage, &self.search.table, table_bytes)
        self.search.must_stop = caller_must_stop
        self.search.caller = <void*>self

    def __dealloc__(self):
        release(&self.storage)

    @property
    def nodes(self):
        """The turns entered by every search since `start`."""
        return self.search.nodes

    @property
    def proved(self):
        """The least and the most that the first state since `start` is worth."""
        return self.search.least, self.search.most

    def start(
        self, rules not None, int trump, bytes weights not None, size_t table_bytes, check
    ):
        """Empty the table and take new `EngineRules`. `trump` is a suit, or -1.

        `check` is called every few milliseconds, and ends the search by raising.
        """
        cdef Rules* target = &self.search.rules
        if len(weights) != WEIGHT_COUNT or not -1 <= trump < 4:
            raise ValueError("the weights or the trump do not fit this engine")
        if rules != self.rules:
            self.rules = None
            self.counting_ranks = rules.counting_ranks
            take_rules(target, rules)
            fill_lookups(target)
            self.rules = rules
        self.trump = max(trump, 0)
        target.trumps = SUIT_BITS if trump >= 0 else 0
        self.weights = weights
        self.search.ordering.weights = <const int8_t*><const char*>weights
        self.check = check
        self.search.nodes = 0
        self.search.next_poll = NODES_BETWEEN_POLLS
        self.search.pause_at = self.search.most_nodes = UINT64_MAX
        self.helped = self.first_state = None
        self.is_rough = False
        self.ghost_tricks, self.ghost_holdings = GHOST_TRICKS, GHOST_HOLDINGS
        self.search.least, self.search.most = 0, INT_MAX
        size_shelves(&self.storage, &self.search.table, table_bytes)
        set_breadth(&self.search, MAX_TRICKS, MAX_TRICKS, MAX_TRICKS)
        forget(&self.search)

    def allow(self, uint64_t nodes):
        """After so many more, a search raises `CancelledError`."""
        self.search.most_nodes = self.search.nodes + nodes
        self.search.next_poll = min(self.search.next_poll, self.search.most_nodes)

    def share(self):
        """Let others `help` until `start`. This one must not be searching yet."""
        offer_shelves(&self.storage, &self.search.table)

    def help(self, Searcher other not None):
        """Use the costly proofs of one that shares them, until `start`."""
        if self.rules != other.rules or self.search.rules.trumps != other.search.rules.trumps:
            raise ValueError("the two searches play different games")
        borrow_shelves(&self.search.table, &other.search.table)
        self.helped = other

    def nudge(self):
        """Have `check` called at once. Any thread may ask."""
        self.search.next_poll = 0

    def value(self, tuple state not None, int guess=-1):
        """The exact value. A good guess, if there is one, makes it come sooner."""
        cdef Root root
        cdef int result
        self.load(state, &root)
        with nogil:
            result = self.solve(&root, guess)
        self.raise_if_stopped()
        return result

    def value_after(self, tuple state not None, int card, int guess, int most):
        """The exact value after one legal card, known to be no more than `most`."""
        cdef Root root
        self.load(state, &root)
        cdef int result, place = self.relative(&root, card)
        with nogil:
            result = value_after(&self.search, &root, place, guess, min(most, root.trick.total))
        self.raise_if_stopped()
        return result

    def first_best_card(self, tuple state not None, int value, bytearray order not None):
        """Given the value. `order` has a place for each of the 64 cards."""
        cdef Root root
        cdef const uint8_t* places = order
        cdef int card
        self.load(state, &root)
        if len(order) != 64:
            raise ValueError("every card needs a place")
        with nogil:
            card = first_best_card(&self.search, &root, value, places)
        self.raise_if_stopped()
        return root.names[card]

    def best_cards_beside(self, tuple state not None, int card, int after):
        """The value and all the best cards, given the value after one legal card."""
        cdef Root root
        cdef Cards best
        self.load(state, &root)
        cdef int value = 0, place = self.relative(&root, card)
        with nogil:
            best = best_cards_beside(&self.search, &root, place, after, &value)
        self.raise_if_stopped()
        return value, [root.names[place] for place in range(64) if has(best, place)]

    def equal_cards(self, tuple state not None):
        """The legal cards, in runs of neighbouring blanks, which are equals."""
        cdef Root root
        self.load(state, &root)
        cdef Cards legal = legal_at(&self.search.rules, &root)
        cdef Cards equals = equal_to_previous(&self.search.rules, &root)
        runs = []
        for card in range(64):
            if has(equals, card):
                runs[len(runs) - 1].append(root.names[card])
            elif has(legal, card):
                runs.append([root.names[card]])
        return runs

    def estimate(self, tuple state not None):
        """The guess that a search starts from."""
        cdef Root root
        self.load(state, &root)
        return estimate(&self.search, &root)

    def card_values(self, tuple state not None, int guess=-1):
        """The exact value after each legal card, by card."""
        cdef Root root
        cdef int values[64]
        cdef Cards legal
        self.load(state, &root)
        with nogil:
            legal = value_each_card(&self.search, &root, self.solve(&root, guess), values)
        self.raise_if_stopped()
        return {root.names[card]: values[card] for card in range(64) if has(legal, card)}

    def bounds(self, tuple state not None, int need, int guess=-1):
        """The least and the most, as far as one search for `need` points proves them."""
        cdef Root root
        self.load(state, &root)
        guess = estimate(&self.search, &root) if guess < 0 else guess
        cdef Goal goal = goal_of(NO_CARD, guess, root.trick.total)
        if 0 < need <= goal.high:
            with nogil:
                narrow(&self.search, &root, &goal, need)
        self.raise_if_stopped()
        return goal.low, goal.high

    def reaches(self, tuple state not None, int need):
        """Whether the side on turn can take that many points."""
        return self.bounds(state, need)[0] >= need

    def many_points(self, bytes rows not None, int cards):
        """What N/S end with in each `StateRow`, as 32-bit numbers. All have a trump, or none has.

        With `cards`, the size of the pack, each has a number for every card, or -1.
        """
        cdef const StateRow* row = <const StateRow*><const char*>rows
        cdef Py_ssize_t index, width = max(cards, 1), count = len(rows) // sizeof(StateRow)
        found = bytearray(b"\xff" * (count * width * sizeof(int32_t)))
        cdef int32_t* points = <int32_t*><char*>found
        cdef int before = -1
        self.require_ready()
        with nogil:
            for index in range(count):
                before = self.solve_row(&row[index], before, cards // 4, &points[index * width])
                if self.search.stopped:
                    break
        self.raise_if_stopped()
        return found

    cdef int solve_row(
        self, const StateRow* row, int before, int ranks, int32_t* points
    ) except? -1 nogil:
        """Gives what N/S end with. `before` is that of the row before."""
        cdef ActualTrick actual
        cdef Root root
        cdef int values[64]
        cdef int card, guess = -1
        cdef bint ns_play = (row.leader + row.on_table) & 1 == 0
        cdef int base = row.least if ns_play else row.most, sign = 1 if ns_play else -1
        actual.leader, actual.played_count = row.leader & 3, row.on_table
        actual.barred_suits = 15 & ~row.led if self.search.rules.seven_rule else 0
        for card in range(4):
            actual.hands[card] = row.hands[(row.leader + card) & 3]
        for card in range(3):
            actual.played[card] = row.trick[card]
        if row.is_same_deal:
            guess = sign * (before - base)
        else:
            forget(&self.search)
        self.trump = max(row.trump, 0) & 3
        self.lay_out(&actual, &root)
        cdef int value = self.solve(&root, guess)
        if not ranks:
            points[0] = base + sign * value
            return points[0]
        cdef Cards legal = value_each_card(&self.search, &root, value, values)
        for card in range(64):
            if has(legal, card) and root.names[card] & 15 < ranks:
                points[ranks * (root.names[card] >> 4) + (root.names[card] & 15)] = (
                    base + sign * values[card]
                )
        return base + sign * value

    def trick_takers(self, tuple state not None):
        """The legal cards whose side would likely win this trick."""
        cdef Root root
        self.load(state, &root)
        cdef Cards legal = legal_at(&self.search.rules, &root)
        return [
            root.names[card]
            for card in range(64)
            if has(legal, card) and takes_trick(&self.search, &root, card)
        ]

    def rough_values(self, tuple state not None, list cards not None, breadth):
        """An estimate after each of some legal cards. This spoils the search until `start`.

        `breadth` is the leads and the replies to try, and the tricks to leave exact.
        """
        cdef Root root
        cdef int[64] values = [0] * 64
        cdef Cards wanted = sum({bit(card & 63) for card in cards})
        self.load(state, &root)
        leads, replies, exact_tricks = breadth
        if min(leads, replies) < 1:
            raise ValueError("at least one card must be tried")
        self.is_rough = True
        self.search.ghost_tricks = NEVER
        set_breadth(&self.search, leads, replies, exact_tricks)
        with nogil:
            value_cards_roughly(&self.search, &root, wanted, values)
        self.raise_if_stopped()
        return [values[card & 63] for card in cards]

    cdef int solve(self, Root* root, int guess) noexcept nogil:
        return value_of(&self.search, root, estimate(&self.search, root) if guess < 0 else guess)

    cdef int relative(self, const Root* root, int card) except -1:
        cdef Cards legal = legal_at(&self.search.rules, root)
        cdef int place
        for place in range(64):
            if has(legal, place) and root.names[place] == card:
                return place
        raise ValueError("the card is not legal")

    cdef int load(self, tuple state, Root* root) except -1:
        cdef ActualTrick actual
        self.require_ready()
        hands, played, actual.barred_suits, actual.leader = state
        actual.hands[0], actual.hands[1], actual.hands[2], actual.hands[3] = hands
        actual.played_count = len(played)
        for seat in range(min(actual.played_count, 3)):
            actual.played[seat] = played[seat]
        self.lay_out(&actual, root)
        if self.first_state is None:
            self.first_state = state
        root.is_first = self.first_state == state
        return 0

    cdef int lay_out(self, const ActualTrick* actual, Root* root) except -1 nogil:
        if not is_playable(actual):
            raise ValueError("the state is not one of a trick in play")
        set_up(&self.search.rules, actual, self.trump, self.counting_ranks, root)
        root.is_first = False
        self.search.ghost_tricks = NEVER
        if uses(PHANTOMS) and not self.search.rules.trumps:
            if longest_holdings(&root.trick) >= self.ghost_holdings:
                self.search.ghost_tricks = self.ghost_tricks
        return 0

    cdef int require_ready(self) except -1:
        if self.rules is None:
            raise ValueError("the search has not been started")
        if self.is_rough:
            raise ValueError("the table has rough values: start the search again")
        return 0

    cdef int raise_if_stopped(self) except -1:
        if self.search.stopped:
            self.search.stopped = False
            error, self.interruption = self.interruption, None
            raise error
        return 0
