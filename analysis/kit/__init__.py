"""What a project is written with."""
