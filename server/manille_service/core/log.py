"""The service's log."""

import logging
import time
import traceback

log = logging.getLogger("manille_service")  # nothing from a request may be passed to it


def log_to_standard_error() -> None:
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False  # for speed
    form = logging.Formatter("%(asctime)s.%(msecs)03d+00:00 %(message)s", "%Y-%m-%dT%H:%M:%S")
    form.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(form)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False


def log_failure(error: Exception) -> None:
    """Where a bug struck. Its message is left out, as that may quote the request."""
    places = traceback.extract_tb(error.__traceback__)
    path = " > ".join(f"{each.name}:{each.lineno}" for each in places)
    log.error(f"{type(error).__name__} at {path}")
