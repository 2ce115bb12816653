"""Past games: finding, copying, pasting and deleting them."""
