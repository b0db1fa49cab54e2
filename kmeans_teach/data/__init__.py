"""From a file, a name or a table to the points that get clustered."""
