"""Plumbing that knows nothing of censuses."""
