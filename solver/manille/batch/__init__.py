"""Answering a file of records: the run, its results, and resuming it."""
