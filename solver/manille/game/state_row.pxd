"""A state as numbers alone, for the search to take many at once. NumPy has it as `RowField`s."""

from libc.stdint cimport int64_t, uint64_t


cdef struct StateRow:
    uint64_t hands[4]  # from North, as they were when the trick began
    int64_t trump, leader, led
    int64_t on_table
    int64_t trick[3]
    int64_t tricks_left
    int64_t least, most  # that N/S can end with
    int64_t is_same_deal  # as in the row before, with another leader
