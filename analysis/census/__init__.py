"""Releases, places and checked counts, from Nomis, the store or files that people saved."""
