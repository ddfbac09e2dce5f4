"""One module for each format of a lesson: `file_name`, `request` and `finish`. `render.documents` calls them."""
