"""How many households have no car?"""
