"""The one table: frozen cells, and the Qt table that shows them."""
