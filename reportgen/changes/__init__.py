"""What each difference between two specs means. In doubt, a change counts as loosened.

A change holds message keys and values, and no words: `diff/wording.py` supplies those.
"""
