"""One module for each format of a lesson. `render.documents` calls four functions of each.

`suits` says whether the lesson has such a variant, and `file_name` names it. `request` is None if the format needs
nothing from Pandoc. `finish` turns Pandoc's output into files.
"""
