"""Code, tables and animations that leave the app. Nothing here needs Qt."""
