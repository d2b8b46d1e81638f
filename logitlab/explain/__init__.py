"""The numbers and words behind the canvas, the views and the analyses."""
