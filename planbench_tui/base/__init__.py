"""What every package needs: errors, files, folders, limits and cancellation."""
