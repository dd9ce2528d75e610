"""The store and its read models, as the event loop uses them."""
