"""The static HTML and text that an object leaves in a notebook, drawn from plain values."""
