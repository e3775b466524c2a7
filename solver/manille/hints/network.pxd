"""The model of a player: a small residual network that treats the four suits alike.

`training/network.py` is the same network in PyTorch. A layer's weights are stored input by input,
then its biases.
"""

from libc.string cimport memcpy, memset

from .inputs cimport INPUTS, IS_LED, IS_TRUMP, SLOTS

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
    # For a call: its score, its points less half the total, and the logit of a win.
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


cdef inline const float* add_layer(
    const float* weights, const float* inputs, int ins, float* sums, int outs, int rows
) noexcept nogil:
    """Add a layer's outputs to `sums` for each row, and give the next layer's weights."""
    cdef float total[WIDTH]
    cdef float value
    cdef int row, place, out
    for row in range(rows):
        memcpy(total, weights + ins * outs, outs * sizeof(float))
        for place in range(ins):
            value = inputs[row * ins + place]
            if value != 0:
                for out in range(outs):
                    total[out] += value * weights[place * outs + out]
        for out in range(outs):
            sums[row * outs + out] += total[out]
    return weights + (ins + 1) * outs


cdef inline void rectify(const float* values, float* positive) noexcept nogil:
    cdef int index
    for index in range(4 * WIDTH):
        positive[index] = values[index] if values[index] > 0 else 0


cdef inline void think(const float* weights, const float* rows, float* outputs) noexcept nogil:
    """From four rows of `INPUTS` to four of `OUTPUTS`."""
    cdef float state[4 * WIDTH]
    cdef float active[4 * WIDTH]
    cdef float inner[4 * WIDTH]
    cdef float context[3 * WIDTH]  # the mean of the suits, the trump suit and the suit led
    cdef float value
    cdef int suit, index
    memset(state, 0, sizeof(state))
    weights = add_layer(weights, rows, INPUTS, state, WIDTH, 4)
    for _ in range(BLOCKS):
        rectify(state, active)
        memset(context, 0, sizeof(context))
        memset(inner, 0, sizeof(inner))
        for suit in range(4):
            for index in range(WIDTH):
                value = active[WIDTH * suit + index]
                context[index] += value / 4
                context[WIDTH + index] += value * rows[INPUTS * suit + IS_TRUMP]
                context[2 * WIDTH + index] += value * rows[INPUTS * suit + IS_LED]
        weights = add_layer(weights, context, 3 * WIDTH, inner, WIDTH, 1)
        for suit in range(1, 4):
            memcpy(inner + WIDTH * suit, inner, WIDTH * sizeof(float))
        weights = add_layer(weights, active, WIDTH, inner, WIDTH, 4)
        rectify(inner, active)
        weights = add_layer(weights, active, WIDTH, state, WIDTH, 4)
    memset(outputs, 0, 4 * OUTPUTS * sizeof(float))
    rectify(state, active)
    add_layer(weights, active, WIDTH, outputs, OUTPUTS, 4)
