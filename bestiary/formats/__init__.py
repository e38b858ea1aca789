"""A reader for each format that the bestiary imports."""
