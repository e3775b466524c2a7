"""What is served over HTTP: the board's screens, and the API's calls."""
