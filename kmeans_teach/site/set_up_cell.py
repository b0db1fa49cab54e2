# @title Set-up: run this cell first
# It unpacks this lesson's files and installs kmeans-teach, but only if they are missing.
# Both are packed into its last line.
def set_up(files: dict[str, str], wheel_name: str, wheel: str) -> None:
    import base64
    import contextlib
    import importlib.util
    import pathlib
    import subprocess
    import sys
    import tempfile

    for name, contents in files.items():
        file = pathlib.Path(name)
        if contents and not file.exists():
            with contextlib.suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(base64.b64decode(contents))
        if not file.exists():
            print(f"Download {file.name} from the lesson's page, and save it as {file.resolve()}")

    if importlib.util.find_spec("kmeans_teach"):
        return
    print("Installing kmeans-teach. This can take a minute or two.", flush=True)
    install = [sys.executable, "-m", "pip", "install"]
    if not importlib.util.find_spec("pip"):
        install = ["uv", "pip", "install", "--python", sys.executable]
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, wheel_name)
        file.write_bytes(base64.b64decode(wheel))
        done = subprocess.run([*install, str(file)], capture_output=True, text=True)
    importlib.invalidate_caches()
    if done.returncode:
        print("It could not be installed:", done.stderr[-2000:])
    else:
        print("Installed. If a player does not appear, reload this page in your browser.")
