"""Builds what runs on the user's own device: the npm package, and the offline board."""
