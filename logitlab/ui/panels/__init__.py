"""Views that open beside the canvas."""
