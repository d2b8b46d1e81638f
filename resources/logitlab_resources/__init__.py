"""Icons, fonts and data that ship with LogitLab."""
