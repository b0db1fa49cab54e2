"""``kmeans-teach marks`` on a class of 1,000: python tests/benchmark/marks.py [FOLDER TO KEEP]"""

import json
import random
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from kmeans_teach.data.bundled import bundled
from kmeans_teach.exercises.gradebook.writing import write_marks
from kmeans_teach.exercises.notebook_cells import exercise_ids
from kmeans_teach.work_output import WORK

STUDENTS = 1_000
CODE = "def assign(points, centroids):\n" + "    labels.append(squared.argmin())\n" * 8
BOOKS = {
    path.stem: json.loads(path.read_bytes()) for path in bundled("notebooks").glob("[01]*.ipynb")
}
IDS = {name: exercise_ids(BOOKS[name]["cells"]) for name in sorted(BOOKS)}


def tries(id):
    marks = [False] * random.randrange(4) + [random.random() < 0.85]
    more = {"code": CODE} if id in ("2.2", "2.3", "2.4", "7.3", "10.4") else {}
    return [
        {"time": time, "right": right, "answer": str(random.randrange(20)), "mistake": "", **more}
        for time, right in enumerate(marks, random.randrange(10**12))
    ]


def work_file(student):
    """Every exercise of the course, with two or three tries at each."""
    lessons = {
        name: {"title": name, "exercises": {id: {"tries": tries(id)} for id in ids.values()}}
        for name, ids in IDS.items()
    }
    work = {"format": "kmeans-teach work", "version": 1, "student": student, "lessons": lessons}
    return json.dumps(work, indent=1)


def notebook(student, name="02_the_arithmetic"):
    """A lesson with its pictures."""
    for place, id in IDS[name].items():
        entry = {"version": 1, "exercise": id, "tries": tries(id)}
        BOOKS[name]["cells"][place]["outputs"] = [{"data": {WORK: entry}}]
    return json.dumps(BOOKS[name])


def main(folder):
    random.seed(0)
    for make, ending in (work_file, "json"), (notebook, "ipynb"):
        with zipfile.ZipFile(path := folder / f"{ending}.zip", "w", zipfile.ZIP_DEFLATED) as pack:
            for n in range(STUDENTS):
                pack.writestr(f"Student {n}_{n}_assignsubmission_file/work.{ending}", make(str(n)))
            size = sum(member.file_size for member in pack.infolist()) / STUDENTS
        start = time.process_time()
        write_marks(path, folder / f"{ending}.csv")
        seconds = time.process_time() - start
        print(f"{STUDENTS:,} .{ending} files of {size / 1000:.0f} kB: {seconds:.1f} s of CPU")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path([*sys.argv[1:], scratch][0]))
