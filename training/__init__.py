"""Trains the hints' network by self-play: `python -m training`."""
