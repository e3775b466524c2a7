"""Random numbers that are the same on every machine (SplitMix64)."""

from libc.stdint cimport uint64_t


cdef inline uint64_t next_bits(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (state[0] ^ (state[0] >> 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
    return mixed ^ (mixed >> 31)


cdef inline double next_share(uint64_t* state) noexcept nogil:
    """At least 0 and less than 1."""
    return (next_bits(state) >> 11) / <double>(1ULL << 53)
