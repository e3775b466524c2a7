"""The Cython search. It knows bit sets and switches, and nothing of text or variants."""
