"""The compiled network: what it is shown, its layers, and the deals that it plays out."""
