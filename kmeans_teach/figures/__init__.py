"""What a step looks like, as data (``scene.py``), and its matplotlib pictures."""
