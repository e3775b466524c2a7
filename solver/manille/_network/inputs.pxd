"""What the network is shown: a row of numbers for each suit.

A row has a *slot* for each card of the suit that is still in play, best first, so that the top
card is alike in every pack and at every trick. Seats count from the player. After any change
here, train the model again.
"""

from libc.math cimport sqrt
from libc.string cimport memcpy, memset

from .._engine.bits cimport Cards, bit, first, from_down, has, suit_number, suit_of
from .._engine.moves cimport partner_holds
from .._engine.state cimport seat_after, side_of
from .public cimport DOUBLING, MEMORIES, NAMING, PLAYING, Public, heading, legal_from, worth_of

cdef enum:
    SLOTS = 12

cdef enum:
    # Each of these has a number for every slot.
    MINE = 0
    LEGAL = MINE + SLOTS
    MY_LOWEST = LEGAL + SLOTS
    BEATS_TABLE = MY_LOWEST + SLOTS
    WORTH = BEATS_TABLE + SLOTS
    MAY_HOLD = WORTH + SLOTS  # for each other seat
    HAS_PLAYED = MAY_HOLD + 3 * SLOTS
    # The rest of a row: the suit's past, the suit as a whole, and what all rows share.
    PAST = HAS_PLAYED + 3 * SLOTS
    SUIT = PAST + 4 * MEMORIES
    IS_TRUMP = SUIT
    IS_LED = SUIT + 1
    DEAL = SUIT + 12
    INPUTS = DEAL + 46


cdef inline void show_cards(
    const Public* public, int seat, Cards hand, Cards legal, int suit, float* row
) noexcept nogil:
    cdef Cards cards = public.live & suit_of(16 * suit)
    cdef int card, other, turn, slot = 0, held = 0
    while cards:
        card = first(cards)
        cards &= cards - 1
        row[WORTH + slot] = worth_of(public, card) / 3.0
        row[BEATS_TABLE + slot] = has(heading(public), card)
        if hand & bit(card):
            held += 1
            row[MINE + slot] = 1
            row[LEGAL + slot] = has(legal, card)
            row[MY_LOWEST + slot] = hand & from_down(card) == bit(card)
            row[SUIT + 2] += worth_of(public, card) / 8.0
        else:
            row[SUIT + 3] += worth_of(public, card) / 8.0
            row[SUIT + 4] += 0.2
            for other in range(3):
                row[MAY_HOLD + SLOTS * other + slot] = (
                    has(public.allowed[seat_after(seat, 1 + other)], card)
                )
            for turn in range(public.on_table):
                if public.trick.played[turn] == card:
                    row[HAS_PLAYED + SLOTS * (3 - public.on_table + turn) + slot] = 1
        slot += 1
    for other in range(6):
        row[SUIT + 5 + other] = held > other
    row[SUIT + 11] = has(public.trick.barred, 16 * suit)
    row[IS_TRUMP] = suit == 0 and public.rules.trumps != 0
    row[IS_LED] = public.on_table and suit_number(public.trick.played[0]) == suit


cdef inline void show_deal(const Public* public, int seat, float* shared) noexcept nogil:
    cdef int index
    shared[public.on_table] = public.phase == PLAYING
    shared[4] = partner_holds(&public.trick, public.on_table, public.best)
    for index in range(public.on_table):
        shared[5] += worth_of(public, public.trick.played[index]) / 5.0
    shared[6] = public.trick.tricks_left / 6.0
    for index in range(3):
        shared[7 + index] = public.trick.tricks_left <= 2 + 2 * index
        shared[10 + index] = public.doubles > index
    shared[13] = public.size == 8
    shared[14] = public.size == 12
    shared[15] = sqrt(public.rules.trick_points / public.unit)
    shared[16] = public.rules.undertrump_ban
    shared[17] = public.rules.seven_rule
    shared[18] = public.rules.obligada
    shared[19] = public.phase != NAMING and not public.rules.trumps
    shared[20] = public.phase == NAMING
    shared[21] = public.phase == DOUBLING
    shared[22] = public.passed
    shared[23] = public.may_pass
    shared[24] = public.most_doubles > 0
    shared[25] = public.points[side_of(seat)] / public.unit / 30.0
    shared[26] = public.points[1 - side_of(seat)] / public.unit / 30.0
    shared[27] = public.trick.tricks_left == public.size
    shared[28 + ((public.first_leader - seat) & 3)] = 1
    if public.namer >= 0:
        shared[32 + ((public.namer - seat) & 3)] = 1
    for index in range(4):
        shared[36 + index] = has(public.doublers, seat_after(seat, index))
    shared[40] = not public.rules.must_win
    shared[41] = public.rules.must_win and public.rules.beat_partner
    shared[42] = public.rules.must_undertrump
    shared[43] = public.rules.obligada and public.rules.second_hand_counts
    shared[44] = public.has_no_trump
    shared[45] = public.all_tricks_double


cdef inline void show(Public* public, int seat, Cards hand, float* rows) noexcept nogil:
    """Four rows of `INPUTS` for the seat on turn, from its own hand and what is public alone."""
    cdef int suit, other, kind
    cdef float* row
    cdef Cards legal = legal_from(public, hand) if public.phase == PLAYING else 0
    memset(rows, 0, 4 * INPUTS * sizeof(float))
    show_deal(public, seat, rows + DEAL)
    for suit in range(4):
        row = rows + INPUTS * suit
        show_cards(public, seat, hand, legal, suit, row)
        if suit:
            memcpy(row + DEAL, rows + DEAL, (INPUTS - DEAL) * sizeof(float))
        for other in range(4):
            for kind in range(MEMORIES):
                row[PAST + MEMORIES * other + kind] = (
                    0.4 * min(public.memories[seat_after(seat, other)][suit][kind], 7)
                )
