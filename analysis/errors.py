"""Failures that the command line reports in a line or two, with no traceback."""


class ClassroomError(Exception):
    """Something that the user can put right. The message names the cause."""


class NotAtHandError(ClassroomError):
    """Data is not saved, not stored and out of reach. Only this lets `build` render stored results instead."""
