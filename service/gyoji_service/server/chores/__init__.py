"""What a node does unasked."""
