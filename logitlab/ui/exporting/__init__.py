"""Pictures, animations, code and tables that leave the app."""
