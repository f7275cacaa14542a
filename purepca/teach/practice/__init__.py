"""Problems to solve by hand: problems.py makes them, and sheet.py writes them out."""
