"""Marking a student's answers. The rule is in marking.py, and the words in check.py."""
