"""One package for each project. `analysis.catalogue` lists them."""
