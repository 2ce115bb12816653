"""What every screen is made of: the page, forms, lists, the key bar and the help."""
