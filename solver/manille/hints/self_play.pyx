# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""Many deals at once, a decision at a time, for training the model. No hint uses it.

It is compiled for speed, and a test holds its turns to those of `Game`.
"""

from libc.stdint cimport int8_t, int32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from .._engine.bits cimport Cards, bit, first, suit_of
from .random_bits cimport next_bits
from .network cimport (
    BLOCKS,
    HOLDER,
    MERIT,
    NO_TRUMP_CALL,
    OUTLOOK,
    OUTPUTS,
    PASS_CALL,
    POINT_UNIT,
    SPREAD,
    SUIT_CALL,
    TAKES_TRICK,
    WEIGHT_BITS,
    WIDTH,
)
from .public cimport (
    DOUBLING,
    NAMING,
    PLAYING,
    Public,
    begin,
    legal_from,
    name_trump,
    place,
    play_card,
    seat_to_play,
    turned,
)
from .inputs cimport INPUTS, IS_LED, IS_TRUMP, LEGAL, MAY_HOLD, MINE, SLOTS, show

LAYOUT = {
    "inputs": INPUTS, "slots": SLOTS, "mine": MINE, "legal": LEGAL, "may_hold": MAY_HOLD,
    "is_trump": IS_TRUMP, "is_led": IS_LED, "width": WIDTH, "blocks": BLOCKS, "outputs": OUTPUTS,
    "merit": MERIT, "takes_trick": TAKES_TRICK, "holder": HOLDER, "suit_call": SUIT_CALL,
    "no_trump_call": NO_TRUMP_CALL, "pass_call": PASS_CALL, "outlook": OUTLOOK, "spread": SPREAD,
    "point_unit": POINT_UNIT, "naming": NAMING, "doubling": DOUBLING, "playing": PLAYING,
    "weight_bits": WEIGHT_BITS,
}
FACTS = ("game", "seat", "phase", "trick", "taken", "left", "doubles", "passed")

cdef enum:
    FACT_COUNT = 8
    NO_TRUMP = 4  # calls, after the four suits
    PASS = 5


cdef struct Game:
    Public public
    Cards hands[4]
    int seat  # who has to decide; -1 at the end
    int chooser  # who was first to name trump, or turned it
    int most_doubles
    int let_go  # how many of the side whose turn it is have not doubled
    int winners  # a bit for each trick of E/W


cdef void go_on(Game* game) noexcept nogil:
    """To the next seat that has a choice."""
    cdef Public* public = &game.public
    cdef Cards legal
    if public.phase == DOUBLING and game.let_go < 2 and public.doubles < game.most_doubles:
        game.seat = (game.chooser + 1 - public.doubles % 2 + 2 * game.let_go) & 3
        return
    public.phase = PLAYING
    while public.trick.tricks_left:
        game.seat = seat_to_play(public)
        legal = legal_from(public, game.hands[game.seat])
        if legal & (legal - 1):
            return
        play(game, first(legal))
    game.seat = -1


cdef void play(Game* game, int card) noexcept nogil:
    cdef Public* public = &game.public
    game.hands[game.seat] ^= bit(card)
    play_card(public, card)
    if public.on_table == 0:
        game.winners |= (public.trick.leader & 1) << (public.size - public.trick.tricks_left - 1)


cdef void settle_trump(Game* game, int suit) noexcept nogil:
    cdef int seat
    for seat in range(4):
        game.hands[seat] = turned(game.hands[seat], suit)
    name_trump(&game.public, suit >= 0)
    game.public.phase = DOUBLING


cdef int card_in_slot(const Public* public, int slot) noexcept nogil:
    cdef Cards cards = public.live & suit_of(16 * (slot // SLOTS))
    for _ in range(slot % SLOTS):
        cards &= cards - 1
    return first(cards | bit(63))


cdef class Games:
    """A choice is a call, 1 or 0 for a double, or a card's slot: twelve to a suit."""

    cdef Game* games
    cdef int count

    def __cinit__(self, list all_rules not None, uint64_t seed):
        cdef int cards[48]
        memset(cards, 0, sizeof(cards))
        cdef int index, other, size
        cdef Game* game
        self.count = len(all_rules)
        self.games = <Game*>calloc(self.count, sizeof(Game))
        if self.games == NULL:
            raise MemoryError
        for number, network_rules in enumerate(all_rules):
            game = &self.games[number]
            begin(&game.public, network_rules, 0)
            size, game.most_doubles = game.public.size, network_rules.most_doubles
            for index in range(4 * size):
                other = next_bits(&seed) % (index + 1)
                cards[index] = cards[other]
                cards[other] = 16 * (index // size) + index % size
            for index in range(4 * size):
                game.hands[index & 3] |= bit(cards[index])
            game.seat = game.chooser = game.public.namer
            if game.seat < 0:  # the dealer's last card is turned
                game.chooser = 3
                settle_trump(game, cards[3] >> 4)
                place(&game.public, 3, cards[3] & 15)
                go_on(game)

    def __dealloc__(self):
        free(self.games)

    def observe(self):
        """For each unfinished deal: what its player is shown, `FACTS`, and each slot's holder."""
        cdef int index, slot, card, other, waiting = 0
        cdef Game* game
        cdef Public* public
        for index in range(self.count):
            waiting += self.games[index].seat >= 0
        found = (
            bytearray(waiting * 4 * INPUTS * sizeof(float)),
            bytearray(waiting * FACT_COUNT * sizeof(int32_t)),
            bytearray(waiting * 4 * SLOTS),
        )
        cdef float* rows = <float*><char*>found[0]
        cdef int32_t* facts = <int32_t*><char*>found[1]
        cdef int8_t* holders = <int8_t*><char*>found[2]
        memset(holders, -1, waiting * 4 * SLOTS)
        for index in range(self.count):
            game, public = &self.games[index], &self.games[index].public
            if game.seat < 0:
                continue
            show(public, game.seat, game.hands[game.seat], rows)
            facts[0], facts[1], facts[2] = index, game.seat, public.phase
            facts[3] = public.size - public.trick.tricks_left
            facts[4] = public.points[game.seat & 1]
            facts[5] = public.total - public.points[0] - public.points[1]
            facts[6], facts[7] = public.doubles, public.passed
            for slot in range(4 * SLOTS):
                card = card_in_slot(public, slot)
                for other in range(3):
                    if game.hands[(game.seat + 1 + other) & 3] & bit(card):
                        holders[slot] = other
            rows, facts, holders = rows + 4 * INPUTS, facts + FACT_COUNT, holders + 4 * SLOTS
        return found

    def act(self, list choices not None):
        """One for each deal that was observed."""
        cdef int index, choice, card
        cdef Game* game
        waiting = iter(choices)
        for index in range(self.count):
            game = &self.games[index]
            if game.seat < 0:
                continue
            choice = next(waiting)
            if game.public.phase == NAMING and choice == PASS:
                game.public.passed = True
                game.seat = game.public.namer = game.seat ^ 2
                continue
            if game.public.phase == NAMING:
                settle_trump(game, -1 if choice == NO_TRUMP else choice & 3)
            elif game.public.phase == DOUBLING:
                game.public.doubles += choice != 0
                game.let_go = 0 if choice else game.let_go + 1
            else:
                card = card_in_slot(&game.public, <unsigned int>choice % (4 * SLOTS))
                if not legal_from(&game.public, game.hands[game.seat]) & bit(card):
                    raise ValueError("the card is not legal")
                play(game, card)
            go_on(game)

    def open_cards(self, int number):
        """For a search of one deal: its trump, state and hands, and the card in each slot."""
        if not 0 <= number < self.count:
            raise IndexError
        cdef Game* game = &self.games[number]
        cdef Public* public = &game.public
        trick = tuple([public.trick.played[turn] for turn in range(public.on_table)])
        barred = sum([(public.trick.barred >> (16 * suit) & 1) << suit for suit in range(4)])
        return (
            0 if public.rules.trumps else -1,
            ((0, 0, 0, 0), trick, barred, public.trick.leader),
            (<char*>game.hands)[:sizeof(game.hands)],
            [card_in_slot(public, slot) for slot in range(4 * SLOTS)],
        )

    def results(self):
        """For each deal: the points of N/S and of E/W, a bit for each trick of E/W, no-trump."""
        return [
            (
                self.games[index].public.points[0], self.games[index].public.points[1],
                self.games[index].winners, self.games[index].public.rules.trumps == 0,
            )
            for index in range(self.count)
        ]
