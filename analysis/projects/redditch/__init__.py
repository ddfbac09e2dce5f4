"""Decision trees: does the readable tree lose?"""
