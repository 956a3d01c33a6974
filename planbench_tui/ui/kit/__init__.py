"""What every screen is built from: rows, panes, layout, keys, jobs and dialogs."""
