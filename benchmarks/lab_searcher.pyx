# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The search again, with ideas that can be left out, and turns that can be recorded.

`compiling.py` builds it as a module of the engine. It is in no wheel.
"""

include "searcher.pyx"

from libc.stdint cimport uint64_t

from .bits cimport first, has_several, suit_number, top_of, without_first
from .driver cimport WHOLE_SHARE, probe
from .features cimport (
    LEAD_FEATURES,
    MAX_GUESS_FEATURES,
    SuitView,
    describe_deal,
    describe_lead,
    describe_reply,
    view_suit,
)
from .ghost_search cimport ghost_play
from .laboratory cimport Idea, left_out
from .moves cimport Fates, reply_fates, undominated
from .ordering cimport WEIGHT_SCALE, Ordering, is_unrated, learnt_score, plan_of
from .proof cimport Proof
from .shelves cimport Key, Page, Shelf, chain_of, newest_page
from .state cimport Trick

WEIGHTS_SIZE = WEIGHT_COUNT
GUESS_SCALE = WHOLE_SHARE
FEATURES = LEAD_FEATURES
IDEAS = {
    "the roll-out": Idea.ROLL_OUT,
    "the table": Idea.TABLE,
    "anonymous ranks": Idea.ANONYMOUS_RANKS,
    "points apart from ranks": Idea.POINTS_APART,
    "cards that are always won": Idea.ALWAYS_WON,
    "master trumps": Idea.MASTERS,
    "long trumps": Idea.LONG_TRUMPS,
    "winners": Idea.CASHING,
    "partner's winners": Idea.PARTNERS_WINNERS,
    "claims": Idea.CLAIMS,
    "neighbours": Idea.NEIGHBOURS,
    "low cards": Idea.LOW_CARDS,
    "the fitted order": Idea.FITTED_ORDER,
    "what the order learns": Idea.LEARNING,
    "unrated turns": Idea.UNRATED_TURNS,
    "phantoms": Idea.PHANTOMS,
}


def leave_out(*ideas):
    """Of `IDEAS`, for every search of this module from now on."""
    (&left_out)[0] = sum([1 << IDEAS[idea] for idea in ideas])


cdef enum:
    MOST_STORES = 1 << 20  # of one trial, that can be taken back


cdef struct Trial:
    # One card of a recorded turn.
    int turn
    int tricks_left
    int features[LEAD_FEATURES]  # `WEIGHT_COUNT` where a reply has no more
    float learnt  # what its rating has beside the weights, in their unit
    int is_success
    float nodes


cdef struct Store:
    Shelf* shelf
    Key key


cdef class Recorder(Searcher):
    """At some turns of its searches, it tries every card with the table and the memories as they
    stand, and then puts them back.
    """

    cdef readonly bytearray trials
    cdef int turns
    cdef double chances[MAX_TRICKS + 1]
    cdef uint64_t random
    cdef Ordering memories
    cdef Store stores[MOST_STORES]
    cdef int store_count

    def record(self, chances, uint64_t seed):
        """Begin anew, with a turn's chance to be recorded by the tricks left."""
        self.trials, self.turns, self.random = bytearray(), 0, seed
        self.chances = chances
        self.search.watch_turn = watch_turn

    def deal_features(self, tuple state not None):
        """The weights that make up the first guess."""
        cdef int features[MAX_GUESS_FEATURES]
        cdef Root root
        self.load(state, &root)
        size = describe_deal(&self.search.rules, &root.trick, features)
        return [features[index] for index in range(size)]

    cdef bint picks(self, int tricks_left) noexcept nogil:
        self.random = self.random * 6364136223846793005ULL + 1442695040888963407ULL
        return self.random >> 11 < self.chances[tricks_left] * (1ULL << 53)

    cdef void try_each_card(self, Root* root, int need, bint has_ghosts) noexcept:
        cdef Trial trials[MAX_TRICKS]
        cdef int cards[MAX_TRICKS]
        cdef int index, size = 0
        cdef Cards legal = legal_at(&self.search.rules, root)
        while legal:
            cards[size] = first(legal)
            size += describe(&self.search, root, cards[size], &trials[size])
            legal = without_first(legal)
        if size < 2:
            return
        self.search.watch_turn, self.search.watch_store = NULL, watch_store
        self.memories = self.search.ordering
        for index in range(size):
            self.try_card(root[0], cards[index], need, has_ghosts, &trials[index])
        self.search.watch_turn, self.search.watch_store = watch_turn, NULL
        self.trials += (<char*>trials)[:size * sizeof(Trial)]
        self.turns += 1

    cdef void try_card(self, Root root, int card, int need, bint has_ghosts, Trial* trial) noexcept:
        cdef uint64_t nodes = self.search.nodes
        cdef Proof proof
        trial.turn, trial.tricks_left = self.turns, root.trick.tricks_left
        if has_ghosts:
            value = ghost_play(
                &self.search, &root.trick, root.seat, root.best_card, card, need, &proof
            )
        else:
            value = probe(&self.search, &root, card, need)
        trial.is_success = value >= need
        trial.nodes = self.search.nodes - nodes
        self.search.nodes, self.search.ordering = nodes, self.memories
        while self.store_count:
            self.store_count -= 1
            take_back(self.stores[self.store_count])


cdef bint describe(Search* search, const Root* root, int card, Trial* trial) noexcept:
    """Gives whether the search would rate this card."""
    cdef const Trick* trick = &root.trick
    cdef int learnt = learnt_score(&search.ordering, trick, root.seat, root.best_card, card)
    cdef SuitView view
    cdef Fates fates
    for index in range(LEAD_FEATURES):
        trial.features[index] = WEIGHT_COUNT
    if root.seat == 0:
        view = view_suit(&search.rules, trick, top_of(card), trial.features)
        fates = view.fates
        describe_lead(trick, &view, card, trial.features)
        learnt += plan_of(&search.ordering, trick)[suit_number(card)]
    else:
        fates = reply_fates(&search.rules, trick, root.seat, root.best_card)
        describe_reply(trick, root.seat, root.best_card, fates, card, trial.features)
    trial.learnt = <float>learnt / WEIGHT_SCALE
    return has(undominated(&search.rules, trick, legal_at(&search.rules, root), fates), card)


cdef void watch_turn(
    Search* search, const Trick* trick, int seat, int best, int need, bint has_ghosts
) noexcept nogil:
    cdef Root root
    if seat and is_unrated(trick, seat):
        return
    if not (<Recorder>search.caller).picks(trick.tricks_left):
        return
    root.trick, root.seat, root.best_card = trick[0], seat, best
    if has_several(legal_at(&search.rules, &root)):
        with gil:
            (<Recorder>search.caller).try_each_card(&root, need, has_ghosts)


cdef void watch_store(Search* search, const Trick* trick, Key key) noexcept with gil:
    cdef Recorder recorder = <Recorder>search.caller
    if recorder.store_count < MOST_STORES:
        recorder.stores[recorder.store_count] = Store(search.table.shelves[trick.tricks_left], key)
        recorder.store_count += 1


cdef void take_back(Store store) noexcept:
    """The latest store of its shelf. What a trial has pushed off a full shelf stays lost."""
    cdef Page* page = newest_page(store.shelf, store.key)
    if not page or not page.size:
        return
    page.size -= 1
    if not page.size:
        chain_of(store.shelf, store.key)[0] = page.previous
        store.shelf.unused -= 1
