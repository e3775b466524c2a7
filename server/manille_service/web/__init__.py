"""What is served over HTTP: the board, and the door to the Connect adapter."""
