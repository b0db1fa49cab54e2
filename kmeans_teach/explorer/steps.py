"""The page: the row of steps, the present step, and the way on."""

from ..words import count
from . import cluster_steps, file_steps
from .elements import Element, button, element, paragraph
from .project import CHOOSE_K, FEATURES, FILE, NAME, STEPS, WATCH, WRITE, Job, Project

# Each step's short name, its heading, and what it shows.
PAGES = [
    ("File", "Choose a file", file_steps.choose_file),
    ("Features", "Tick the features", file_steps.tick_features),
    ("k", "Choose k", cluster_steps.choose_k),
    ("Run", "Watch it run", cluster_steps.watch),
    ("Names", "Name the clusters", cluster_steps.name_clusters),
    ("Report", "Write the report", cluster_steps.write_report),
    ("Download", "Download", cluster_steps.download),
]


def page(project: Project, job: Job | None, refusal: str) -> Element:
    step = project.work.step
    _, title, contents = PAGES[step]
    obstacle = _obstacle(project)
    # Words can be read and changed without the file, but not while their clusters are being made.
    shows = not job if step in (NAME, WRITE) else step == FILE or not obstacle
    heading = element(
        "h3", element("small", f"Step {step + 1} of 7"), " ", title, id="heading", tabindex=-1
    )
    working = job and element(
        "label", f"{job.doing}…", element("progress", value=job.share_done), look="doing"
    )
    body = [
        refusal and paragraph(refusal, look="problem"),
        obstacle,
        *(contents(project) if shows else []),
    ]
    back = step > FILE and button("Back", type="go", step=step - 1)
    onward = None
    if step < STEPS[-1] and (project.columns or step > FILE):
        onward = button(f"Next: {PAGES[step + 1][1]}", "main", type="go", step=step + 1)
    return element(
        "div",
        _row_of_steps(step),
        element("div", heading, working, look="head"),
        element("div", *body, look="body", key=step),
        element("div", back, onward, look="ways"),
    )


def _row_of_steps(present: int) -> Element:
    buttons = []
    for step, (name, title, _) in enumerate(PAGES):
        one = button(
            element("span", element("b", str(step + 1)), " ", element("span", name)),
            type="go",
            step=step,
        )
        one[1] |= {"aria-current": step == present and "step", "title": title}
        buttons.append(element("li", one))
    return element("ol", *buttons, look="steps", aria_label="Steps")


def _obstacle(project: Project) -> Element | None:
    """What must be done before this step can be shown, and the button that leads there."""
    work = project.work
    if project.file is None and work.file:
        words = (
            f"Your words and settings were kept, but the rows never are. Choose {work.file} again."
        )
        chooser = work.step > FILE and file_steps.file_button("Choose the file again")
        return element("div", paragraph(words), chooser, look="outcome")
    if project.columns is None and work.step > FILE:
        words, step = project.problem or "First choose a file.", FILE
    elif project.problem and work.step > FEATURES:
        words, step = project.problem, FEATURES
    else:
        return None
    way = button(f"Go to step {step + 1}", type="go", step=step)
    return element("div", paragraph(words), way, look="problem")


def status(project: Project, job: Job | None) -> str:
    """What has just happened, for a reader who cannot see the page."""
    step, columns = project.work.step, project.columns
    if job:
        return f"{job.doing}…"
    if columns and step == FILE:
        return file_steps.size_of(columns)
    if project.problem or columns is None:
        return project.problem
    if step == FEATURES:
        return file_steps.rows_used(project)
    if step == CHOOSE_K and project.choice:
        return " ".join(project.choice.verdict)
    if step == WATCH and project.result:
        return f"The diagnosis is ready, with {count(len(project.result.diagnosis), 'finding')}."
    return ""
