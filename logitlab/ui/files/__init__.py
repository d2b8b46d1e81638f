"""Opening, pasting, saving and recovering work."""
