"""What move ordering and the first guess see: features, each the index of a fitted weight.

After any change here, run `python -m benchmarks.fit_ordering` again.
"""

from .bits cimport (
    NO_CARD,
    Cards,
    bit,
    count,
    down_to,
    either,
    first,
    from_down,
    has,
    last,
    suit_number,
    suit_of,
    top_of,
    without_first,
)
from .moves cimport Fates, heading, lead_fates
from .state cimport Rules, Trick, best_try, held, owner

cdef enum:
    LEAD_FEATURES = 9
    REPLY_FEATURES = 3
    MAX_GUESS_FEATURES = 48 + 4 * 8
    SIDES_OF_TOPS = 15  # of a suit's `tops`, the bits that tell the sides apart

cdef enum:
    # Where each feature's weights start. Replies have a block for each seat that follows
    # suit, and one for each that cannot.
    REPLY_OUTCOME = 0
    REPLY_TOPS = REPLY_OUTCOME + 12 * 2 * 8 * 12
    REPLY_SHAPE = REPLY_TOPS + 512 * 4
    REPLY_BLOCK = REPLY_SHAPE + 512 * 4
    LEAD_SHAPE = 6 * REPLY_BLOCK
    LEAD_TRUMP_SHAPE = LEAD_SHAPE + 512
    LEAD_HARVEST = LEAD_TRUMP_SHAPE + 4 * 256
    LEAD_TOPS = LEAD_HARVEST + 2 * 216
    LEAD_CONTEST = LEAD_TOPS + 512 * 5
    LEAD_REPLIES = LEAD_CONTEST + 4 * 16 * 12
    LEAD_URGENCY = LEAD_REPLIES + 2 * 64 * 4
    LEAD_SUIT = LEAD_URGENCY + 12 * 4 * 4 * 12
    LEAD_TRUMP_TOPS = LEAD_SUIT + 512 * 16
    GUESS_CARD = LEAD_TRUMP_TOPS + 256 * 8
    GUESS_LENGTH = GUESS_CARD + 2 * 12 * 4
    GUESS_TOPS = GUESS_LENGTH + 2 * 4 * 8
    GUESS_SHAPE = GUESS_TOPS + 512
    GUESS_SUIT = GUESS_SHAPE + 512
    GUESS_CONTROL = GUESS_SUIT + 512 * 16
    WEIGHT_COUNT = GUESS_CONTROL + 512 * 8


cdef struct SuitView:
    # What the leads of one suit have in common.
    int ruffs  # 0 a trump lead; else 1 nobody ruffs, 2 partner alone does, 3 an opponent does
    int second  # each other player's best try
    int partner
    int fourth
    Fates fates


cdef inline int urgency_of(const Trick* trick, int need) noexcept nogil:
    """How many quarters of what is left the leader's side needs, and how late it is."""
    cdef int total = trick.total
    cdef int share = (4 * need > total) + (2 * need > total) + (4 * need > 3 * total)
    return 3 * share + (trick.tricks_left > 3) + (trick.tricks_left > 5)


cdef inline int kind_of(const Trick* trick, int seat, int card) noexcept nogil:
    """One of twelve: the card's grade, and whether it is the player's lowest of its suit."""
    return 2 * trick.grades[card] + (trick.hands[seat] & from_down(card) == bit(card))


cdef inline int fate_of(Fates fates, int card) noexcept nogil:
    return has(fates.wins, card) + 2 * has(fates.loses, card)


cdef inline SuitView view_suit(
    const Rules* rules, const Trick* trick, int top, int* features
) noexcept nogil:
    """Also writes the first five features, which are the same for the whole suit."""
    cdef Cards suit = suit_of(top)
    cdef int shape = trick.shapes[suit_number(top)]
    cdef SuitView view
    view.second = best_try(rules, trick.hands[1], suit)
    view.partner = best_try(rules, trick.hands[2], suit)
    view.fourth = best_try(rules, trick.hands[3], suit)
    view.fates = lead_fates(rules, view.second, view.partner, view.fourth)
    cdef int opponent = min(view.second, view.fourth)
    view.ruffs = max(3 * (opponent < top), 1 + (view.partner < top) - (shape >> 8))
    # Who can win the suit, what the opponents must give up, and what partner can add.
    cdef int harvest = min(first(trick.hands[0] & suit), view.partner) < opponent
    harvest = 6 * harvest + trick.grades[last(either(trick.hands[1] & suit, bit(NO_CARD)))]
    harvest = 6 * harvest + trick.grades[last(either(trick.hands[3] & suit, bit(NO_CARD)))]
    harvest = 6 * harvest + trick.grades[first((trick.hands[2] & suit) | bit(NO_CARD))]
    features[0] = LEAD_SHAPE + shape
    features[1] = LEAD_TRUMP_SHAPE + 256 * view.ruffs + (trick.shapes[0] & 255)
    features[2] = LEAD_HARVEST + harvest
    features[3] = LEAD_SUIT + 16 * shape + (trick.tops[suit_number(top)] & SIDES_OF_TOPS)
    features[4] = LEAD_TRUMP_TOPS + 8 * (trick.tops[0] & 255) + 2 * view.ruffs + (harvest >= 216)
    return view


cdef inline void describe_lead(
    const Trick* trick, const SuitView* view, int card, int* features
) noexcept nogil:
    cdef int seat, top = top_of(card)
    cdef int kind = kind_of(trick, 0, card)
    cdef int contest = (
        (card < view.second) | (card < view.fourth) << 1
        | (view.partner < view.second) << 2 | (view.partner < view.fourth) << 3
    )
    cdef int higher = view.ruffs == 0
    for seat in range(1, 4):
        higher = 4 * higher + min(count(trick.hands[seat] & down_to(card)), 3)
    higher = 2 * higher + (trick.hands[0] & down_to(card) == bit(card))
    cdef int outcome = 4 * (4 * trick.urgency + view.ruffs) + fate_of(view.fates, card)
    features[5] = LEAD_TOPS + 5 * trick.tops[suit_number(card)] + min(card - top, 4)
    features[6] = LEAD_CONTEST + 12 * (16 * view.ruffs + contest) + kind
    features[7] = LEAD_REPLIES + 2 * higher + (kind & 1)
    features[8] = LEAD_URGENCY + 12 * outcome + kind


cdef inline void describe_reply(
    const Trick* trick, int seat, int best, Fates fates, int card, int* features
) noexcept nogil:
    cdef int block = REPLY_BLOCK * (2 * (seat - 1) + (trick.hands[seat] & trick.followers == 0))
    cdef int shape = trick.shapes[suit_number(card)]
    cdef int kind = kind_of(trick, seat, card)
    cdef int heads = has(heading(trick, best), card)
    cdef int wins = has(fates.wins, card)
    cdef int fate = fate_of(fates, card) if seat == 1 else wins
    cdef int outcome = 8 * (2 * trick.urgency + (shape >> 8)) + 4 * heads + fate
    features[0] = block + REPLY_OUTCOME + 12 * outcome + kind
    features[1] = block + REPLY_TOPS + 4 * trick.tops[suit_number(card)] + min(card & 15, 3)
    features[2] = block + REPLY_SHAPE + 4 * shape + 2 * wins + (kind & 1)


cdef inline int describe_deal(const Rules* rules, const Trick* trick, int* features) noexcept nogil:
    """Who holds each card, and how each suit lies. Gives the number of features."""
    cdef Cards cards = trick.live
    cdef int our_trumps = min(count(cards & ~trick.odd & rules.trumps), 7)
    cdef int card, suit, seat, shape, tops, size = 0
    while cards:
        card = first(cards)
        cards = without_first(cards)
        features[size] = (
            GUESS_CARD + 48 * has(rules.trumps, card) + 4 * (card & 15) + owner(trick, card)
        )
        size += 1
    for suit in range(4):
        shape, tops = trick.shapes[suit], trick.tops[suit]
        for seat in range(4):
            features[size + seat] = (
                GUESS_LENGTH + 32 * (shape >> 8) + 8 * seat
                + min(held(trick, seat, suit), 7)
            )
        features[size + 4] = GUESS_TOPS + tops
        features[size + 5] = GUESS_SHAPE + shape
        features[size + 6] = GUESS_SUIT + 16 * shape + (tops & SIDES_OF_TOPS)
        features[size + 7] = GUESS_CONTROL + 8 * tops + our_trumps
        size += 8
    return size
