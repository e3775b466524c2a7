"""The neural network: a small residual one that treats the four suits alike.

`training/network.py` is the same network in PyTorch. Here it has whole numbers alone, so that it
gives the same on every processor. A layer has 16-bit weights: for each pair of inputs, the pair of
weights of each output. Its biases follow.
"""

from libc.stdint cimport INT16_MAX, int16_t, int32_t
from libc.string cimport memcpy, memset

from .inputs cimport INPUTS, IS_LED, IS_TRUMP, SLOTS

cdef extern from "vectors.h" nogil:
    enum: LANES, TILE
    ctypedef struct Sums:
        pass
    Sums add_products(Sums sums, const int16_t* weights, int32_t pair) noexcept
    Sums load_sums(const int32_t* place) noexcept
    void store_sums(int32_t* place, Sums sums) noexcept

cdef enum:
    # The bits after the binary point. A sum has both.
    WEIGHT_BITS = 12
    VALUE_BITS = 8
    CACHE_LINE = 64

cdef enum:
    WIDTH = 96
    BLOCKS = 3
    POINT_UNIT = 10  # of the outputs that are not for one card

cdef enum:
    # A suit's outputs. For each slot: the card's merit in points, and then as logits the
    # chance of winning the trick with it, and of each other seat holding it.
    MERIT = 0
    TAKES_TRICK = MERIT + SLOTS
    HOLDER = TAKES_TRICK + SLOTS
    # For a call: its score, its points less half the total, and its spread.
    SUIT_CALL = HOLDER + 3 * SLOTS
    # The rest are averaged over the suits.
    NO_TRUMP_CALL = SUIT_CALL + 3
    PASS_CALL = NO_TRUMP_CALL + 3
    OUTLOOK = PASS_CALL + 3  # the points still to be taken, less half of them
    SPREAD = OUTLOOK + 1  # the logarithm of the points that change the odds of a win e-fold
    OUTPUTS = SPREAD + 2
    WEIGHT_COUNT = (
        (INPUTS + 1) * WIDTH + BLOCKS * (5 * WIDTH + 3) * WIDTH + (WIDTH + 1) * OUTPUTS
    )


cdef struct Weights:
    int16_t room[WEIGHT_COUNT + CACHE_LINE]


cdef inline int16_t* first_weight(Weights* weights) noexcept nogil:
    """At the start of a cache line, so that no vector has to be loaded from two."""
    return <int16_t*>((<size_t>weights.room + CACHE_LINE - 1) & ~<size_t>(CACHE_LINE - 1))


cdef inline int load(Weights* weights, bytes stored) except -1:
    if len(stored) != WEIGHT_COUNT * sizeof(int16_t):
        raise ValueError("the weights do not fit this network")
    memcpy(first_weight(weights), <const char*>stored, len(stored))
    return 0


cdef inline int32_t pair_at(const int16_t* values) noexcept nogil:
    cdef int32_t pair
    memcpy(&pair, values, sizeof(pair))
    return pair


# The number of rows is passed as a type, so that the compiler builds a routine for each.
ctypedef char OneRow
ctypedef int FourRows
ctypedef fused Rows:
    OneRow
    FourRows


cdef inline const int16_t* add_layer(
    Rows tag, const int16_t* weights, const int16_t* inputs, int ins, int32_t* sums, int outs
) noexcept nogil:
    """Add a layer's outputs to each row of `sums`, and give the next layer's weights.

    A row is `WIDTH` long, so that a tile may run past a narrower layer's outputs.
    """
    cdef int rows = 1 if Rows is OneRow else 4
    cdef int row, place, out, part, index, count = 0
    cdef int used[3 * WIDTH]  # the pairs that are not zero in every row
    cdef bint is_used[3 * WIDTH]
    cdef int32_t pair
    cdef Sums tile[4][TILE]
    cdef const int16_t* of_pair
    for row in range(rows):
        for out in range(outs):
            sums[row * WIDTH + out] += weights[ins * outs + out] * (1 << VALUE_BITS)
    for place in range(ins // 2):
        pair = 0
        for row in range(rows):
            pair |= pair_at(inputs + row * ins + 2 * place)
        is_used[place] = pair != 0
    for place in range(ins // 2):
        used[count] = 2 * place
        count += is_used[place]
    out = 0
    while out < outs:
        for row in range(rows):
            for part in range(TILE):
                tile[row][part] = load_sums(sums + row * WIDTH + out + part * LANES)
        for index in range(count):
            of_pair = weights + used[index] * outs + 2 * out
            for row in range(rows):
                pair = pair_at(inputs + row * ins + used[index])
                for part in range(TILE):
                    tile[row][part] = add_products(
                        tile[row][part], of_pair + 2 * part * LANES, pair
                    )
        for row in range(rows):
            for part in range(TILE):
                store_sums(sums + row * WIDTH + out + part * LANES, tile[row][part])
        out += TILE * LANES
    return weights + (ins + 1) * outs


cdef inline void rectify(const int32_t* sums, int16_t* values) noexcept nogil:
    cdef int index, rounded
    for index in range(4 * WIDTH):
        rounded = ((sums[index] >> (WEIGHT_BITS - 1)) + 1) >> 1
        values[index] = min(max(rounded, 0), <int>INT16_MAX)


cdef inline void gather_context(
    const float* rows, const int16_t* active, int16_t* context
) noexcept nogil:
    """The mean of the suits, the trump suit and the suit led."""
    cdef int suit, index, total
    memset(context, 0, 3 * WIDTH * sizeof(int16_t))
    for index in range(WIDTH):
        total = 2
        for suit in range(4):
            total += active[WIDTH * suit + index]
        context[index] = total >> 2
    for suit in range(4):
        if rows[INPUTS * suit + IS_TRUMP]:
            memcpy(context + WIDTH, active + WIDTH * suit, WIDTH * sizeof(int16_t))
        if rows[INPUTS * suit + IS_LED]:
            memcpy(context + 2 * WIDTH, active + WIDTH * suit, WIDTH * sizeof(int16_t))


cdef inline void think(const int16_t* weights, const float* rows, float* outputs) noexcept nogil:
    """From four rows of `INPUTS` to four of `OUTPUTS`."""
    cdef int16_t inputs[4 * INPUTS]
    cdef int16_t active[4 * WIDTH]
    cdef int16_t context[3 * WIDTH]
    cdef int32_t state[4 * WIDTH]
    cdef int32_t inner[4 * WIDTH]
    cdef int suit, index
    for index in range(4 * INPUTS):
        inputs[index] = <int>(rows[index] * (1 << VALUE_BITS) + <float>0.5)
    memset(state, 0, sizeof(state))
    weights = add_layer(<FourRows>0, weights, inputs, INPUTS, state, WIDTH)
    for _ in range(BLOCKS):
        rectify(state, active)
        gather_context(rows, active, context)
        memset(inner, 0, sizeof(inner))
        weights = add_layer(<OneRow>0, weights, context, 3 * WIDTH, inner, WIDTH)
        for suit in range(1, 4):
            memcpy(inner + WIDTH * suit, inner, WIDTH * sizeof(int32_t))
        weights = add_layer(<FourRows>0, weights, active, WIDTH, inner, WIDTH)
        rectify(inner, active)
        weights = add_layer(<FourRows>0, weights, active, WIDTH, state, WIDTH)
    rectify(state, active)
    memset(inner, 0, sizeof(inner))
    add_layer(<FourRows>0, weights, active, WIDTH, inner, OUTPUTS)
    for suit in range(4):
        for index in range(OUTPUTS):
            outputs[OUTPUTS * suit + index] = (
                <float>inner[WIDTH * suit + index] / (1 << (WEIGHT_BITS + VALUE_BITS))
            )
