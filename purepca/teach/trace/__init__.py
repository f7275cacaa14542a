"""Watching `pca` run: recording.py records the run, and trace.py shows it."""
