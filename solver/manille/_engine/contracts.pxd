"""Assertions inside the search. Only `make sanitize` compiles them in."""

cdef extern from *:
    """
    #ifdef MANILLE_CHECKED
    #include <stdio.h>
    #include <stdlib.h>
    #define manille_require(holds, what) \\
        ((holds) ? (void)0 : (fprintf(stderr, "broken contract: %s\\n", what), abort()))
    #else
    #define manille_require(holds, what) ((void)sizeof(holds), (void)sizeof(what))
    #endif
    """
    void require "manille_require"(bint holds, const char* what) noexcept nogil
