"""Similar places: ONS's clustering and statistical nearest neighbours, reproduced and explained."""
