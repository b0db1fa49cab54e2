"""Time everything beside its alternative: `python tests/benchmark [SECTION ...]`."""

import os
import platform
import sys
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1]))

import in_browser
import in_python

SECTIONS = {section.__name__: section for section in in_python.SECTIONS + in_browser.SECTIONS}
if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"No section {unknown.pop()}. Choose from: {' '.join(SECTIONS)}")

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}")
    for row in SECTIONS[name]():
        print("|", " | ".join(map(str, row)), "|", flush=True)
