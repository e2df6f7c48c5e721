"""Files in, as people really save them."""
