"""Advice for a player who sees only their own hand."""
