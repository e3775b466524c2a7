# cython: language_level=3
"""What this processor can run."""

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
    #define MANILLE_RUNS_V3 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") \\
        && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("fma"))
    #define MANILLE_SLOW_V3 (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"))
    #define MANILLE_RUNS_V4 (__builtin_cpu_supports("avx512vnni") \\
        && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
    #else
    #define MANILLE_RUNS_V3 0
    #define MANILLE_SLOW_V3 0
    #define MANILLE_RUNS_V4 0
    #endif
    """
    const bint RUNS_V3 "MANILLE_RUNS_V3"
    const bint SLOW_V3 "MANILLE_SLOW_V3"
    const bint RUNS_V4 "MANILLE_RUNS_V4"

# AMD's processors before Zen 3 have `pext` and `pdep`, but take up to a hundred times as long.
PREFERS_V3 = RUNS_V3 and not SLOW_V3
PREFERS_V4 = PREFERS_V3 and RUNS_V4
