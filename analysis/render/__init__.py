"""From results to pages and documents."""
