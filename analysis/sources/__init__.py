"""The only part of the product that touches the network or reads files that people saved."""
