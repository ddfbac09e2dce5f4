"""Redditch: does the readable tree lose?"""
