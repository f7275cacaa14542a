"""Solvers for tables that are too large, or too hard, for the steps as they are taught.

model/routes.py says when each is used, and docs/numerics.md gives an overview.
"""
