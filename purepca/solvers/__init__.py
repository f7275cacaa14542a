"""Solvers for tables that are too large, or too hard, for the steps as they are taught.

model/routes.py says when each is used, and docs/numerics.md gives an overview.
The inner product here is `math.sumprod`, which is built into Python and is quicker than `dot`.
"""
