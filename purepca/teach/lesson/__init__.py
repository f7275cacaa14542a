"""A PCA worked by hand. Start at explain.py.

question.py reads the exercise, derivation.py works out every value, and the to_* files and
by_jacobi.py put the steps into words.
"""
