"""The mathematics of the Look inside views."""
