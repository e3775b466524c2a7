"""A deal, a position and a view, and reading them from options."""
