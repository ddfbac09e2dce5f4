"""It draws nothing."""
