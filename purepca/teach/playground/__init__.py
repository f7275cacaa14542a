"""A page for playing with PCA in a browser. Start at playground.py."""
