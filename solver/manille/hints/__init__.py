"""Advice from one hand: read the view, draw deals, value each choice in them, and estimate."""
