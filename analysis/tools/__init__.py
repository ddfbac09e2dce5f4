"""Programs that the build needs and obtains for itself, once for each user."""
