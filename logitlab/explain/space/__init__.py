"""The numbers and the geometry of the 3-D view."""
