"""Text and files in, records out."""
