"""Reads dice that have numerals: d4, d6, d8, d10, d12 and d20."""
