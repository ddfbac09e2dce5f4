"""Reading the files that people saved."""
