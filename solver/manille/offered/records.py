"""Files of records, and runs over them."""

from ..records.batch import results_of
from ..records.formats import format_for
from ..records.jobs import JOBS, Job
from ..records.record import KEYS, options_of
from ..records.resume import fingerprint_of, open_output
from ..records.text import MAX_FILE_BYTES

__all__ = [
    "JOBS",
    "KEYS",
    "MAX_FILE_BYTES",
    "Job",
    "fingerprint_of",
    "format_for",
    "open_output",
    "options_of",
    "results_of",
]
