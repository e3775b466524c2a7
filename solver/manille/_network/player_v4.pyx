# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The network in its seat again, compiled for x86-64-v4 with VNNI."""

include "player.pyx"
