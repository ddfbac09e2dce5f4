"""Fairness: does a model work for everyone?"""
