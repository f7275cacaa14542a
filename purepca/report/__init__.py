"""What `summary` and `--report` say and plot. Start at report.py."""
