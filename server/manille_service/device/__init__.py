"""The service and the board in WebAssembly, where a call has the one thread to itself."""
