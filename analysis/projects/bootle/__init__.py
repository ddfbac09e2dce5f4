"""Bootle: when does more data stop helping?"""
