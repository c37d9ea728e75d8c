"""The rules of cribbage. Standard library only, and no input or output."""
