"""The games that ship with inarow, one file each."""
