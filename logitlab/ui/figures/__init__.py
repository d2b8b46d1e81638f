"""Charts painted by hand, which is quick enough for every frame of a descent."""
