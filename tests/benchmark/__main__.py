"""Time everything beside its alternative: `python tests/benchmark [SECTION ...]`."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

MODULES = ["in_python", "verdicts", "pictures", "homework", "in_browser", "on_site", "reading"]
MODULES += ["site_building", "other_methods"]
MODULES += ["exploring_a_file", "handing_in"]
SECTIONS = {
    section.__name__: section for module in MODULES for section in import_module(module).SECTIONS
}
if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"No section {unknown.pop()}. Choose from: {' '.join(SECTIONS)}")

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}")
    for row in SECTIONS[name]():
        print("|", " | ".join(map(str, row)), "|", flush=True)
