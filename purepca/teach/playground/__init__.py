"""PCA in a browser. playground.py writes the page, and view.py is what the page then runs."""
