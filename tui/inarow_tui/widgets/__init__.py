"""Widgets. Each draws what it is given and reports what the user did."""
