"""Everything that faces a terminal. The `inarow` command is its only public face."""
