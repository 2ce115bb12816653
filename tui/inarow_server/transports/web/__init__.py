"""The web transport: a page that is a terminal, and a websocket that carries its bytes."""
