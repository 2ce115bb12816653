"""The games that ship with inarow, a file for each family."""
