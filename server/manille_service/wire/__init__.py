"""Conversion between the library's values and protobuf messages."""
