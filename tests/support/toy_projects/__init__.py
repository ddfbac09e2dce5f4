"""A made-up catalogue of one tiny project, on which the commands can be run hundreds of times."""
