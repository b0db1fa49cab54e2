"""The exercises of our own lessons, with a file for each. Students, the answers are here."""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
