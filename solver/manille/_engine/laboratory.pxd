"""What the benchmarks need of the search. Only their own build of it has this compiled in."""

cdef extern from *:
    """
    #ifdef MANILLE_LABORATORY
    #define MANILLE_IN_LABORATORY 1
    #else
    #define MANILLE_IN_LABORATORY 0
    #endif
    static unsigned int manille_left_out;
    """
    const bint IN_LABORATORY "MANILLE_IN_LABORATORY"
    unsigned int left_out "manille_left_out"  # a bit for each idea

# The search gives the same values without any of these.
cdef enum Idea:
    ROLL_OUT
    TABLE
    ANONYMOUS_RANKS
    POINTS_APART
    ALWAYS_WON
    MASTERS
    LONG_TRUMPS
    CASHING
    PARTNERS_WINNERS
    CLAIMS
    NEIGHBOURS
    LOW_CARDS
    FITTED_ORDER
    LEARNING
    UNRATED_TURNS
    PHANTOMS


cdef inline bint uses(Idea idea) noexcept nogil:
    return not (IN_LABORATORY and (left_out >> idea) & 1)
