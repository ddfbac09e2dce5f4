"""Halifax: can ages alone tell which region a district is in?"""
