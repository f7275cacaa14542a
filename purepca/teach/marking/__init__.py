"""Marking a student's answers (start at check.py) and their code (start at review.py)."""
