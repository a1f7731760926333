"""Makes the weights that read numbered dice, and measures them."""
