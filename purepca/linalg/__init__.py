"""Vectors, matrices and their eigenvectors: all that steps.py needs."""
