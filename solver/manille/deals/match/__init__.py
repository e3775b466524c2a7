"""A whole match: its turns, its deals and its score."""
