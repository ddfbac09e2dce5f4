"""From result tables to pages, charts and paper packs."""
