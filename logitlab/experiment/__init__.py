"""The one frozen document, the pure edits to it, and the store that remembers them."""
