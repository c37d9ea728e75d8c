"""What is kept on this device: saved matches, settings, results and course progress."""
