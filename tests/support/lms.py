"""A learning platform in one page: scorm-again's SCORM 1.2 runtime, with a lesson in a frame."""

import json
from zipfile import ZipFile

from kmeans_teach.site.third_party import Part

SCORM_AGAIN = Part(
    "scorm-again",
    "3.4.3",
    "MIT",
    "f182724b4614c34a616a92d7e4d8967392013c5fae74116db98a5c5a11db5edb",
)
PLAYER = """<!doctype html>
<html lang="en"><title>A course</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width">
<script src="scorm12.min.js"></script>
<script>
const [lesson, cmi] = JSON.parse(decodeURIComponent(location.search.slice(1)));
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON({ cmi });
window.refused = [];
window.written = [];
const set = API.LMSSetValue.bind(API), commit = API.LMSCommit.bind(API);
API.LMSSetValue = (name, value) => {
  const answer = set(name, value);
  written.push(name);
  if (answer !== "true") refused.push([name, value]);
  return answer;
};
API.LMSCommit = (empty) => {
  window.committed = JSON.parse(JSON.stringify(API.cmi));
  return commit(empty);
};
document.write(`<iframe title="Lesson" src="package/${lesson}" style="width: 99%; height: 95vh">`);
document.write("</iframe>");
</script>
"""


def install(package, folder):
    """Unpack the package, as a platform would. Returns the folder to serve."""
    with ZipFile(package) as archive:
        archive.extractall(folder / "package")
    (runtime,) = SCORM_AGAIN.files("dist/scorm12.min.js").values()
    (folder / "scorm12.min.js").write_bytes(runtime)
    (folder / "player.html").write_text(PLAYER, encoding="utf-8")
    return folder


def launch(lesson, student, suspend_data="", **core):
    """The address at which this student opens it, with what the platform has kept for them."""
    cmi = {"core": {"student_id": student, **core}, "suspend_data": suspend_data}
    return f"player.html?{json.dumps([lesson, cmi])}"
