"""Marking a student's answers. Start at check.py."""
