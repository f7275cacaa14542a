"""Marking a learner's code: `check_steps` for one function at a time, `check_code` for all of it.

Both read results with results.py, and tell of them with review.py, in the words of slips.py.
"""
