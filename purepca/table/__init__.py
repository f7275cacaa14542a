"""Files to named columns of numbers, and back. Start at reader.py."""
