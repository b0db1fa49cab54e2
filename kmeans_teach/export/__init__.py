"""A run as a file to hand out: a film, a PDF or one web page."""
