"""The panels of the Compare menu."""
