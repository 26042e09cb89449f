"""Finding secrets and embedded images, and putting markers in their place."""
