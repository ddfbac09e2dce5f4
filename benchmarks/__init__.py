"""Speed, measured side by side in one run. docs/speed.md has the method and the latest figures."""
