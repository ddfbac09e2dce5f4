"""One package for each project: experiment.py, lessons.py and charts.py. `kit.project` says what each holds."""
