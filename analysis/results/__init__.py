"""Results on disk, what has been accepted, and the gate between them."""
