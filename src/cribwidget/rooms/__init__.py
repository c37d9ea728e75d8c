"""Two people at one match: the server that holds it, and the client that sits at it."""
