"""What a page must be like for a screen reader and on a phone."""

from visiting import axe_faults, submit

# Anything that reaches past the screen must be inside something that scrolls and shows that it
# does. Pictures and hints must fit.
OVERFLOWS = """() => {
    const faults = [], width = document.documentElement.clientWidth;
    const say = (what, node) => faults.push(`${what}: ${node.outerHTML.slice(0, 160)}`);
    if (document.documentElement.scrollWidth > width) say("the page scrolls", document.body);
    for (const node of document.querySelectorAll("body *")) {
        if (!node.checkVisibility({ visibilityProperty: true }) || node.clientWidth < 2) continue;
        const style = getComputedStyle(node), box = node.getBoundingClientRect();
        const outside = box.left < -1 || box.right > width + 1;
        if (outside && node.matches("img, canvas")) say("cut off", node);
        if (node.matches("input[placeholder]")) {
            const ruler = new OffscreenCanvas(1, 1).getContext("2d");
            ruler.font = `${style.fontSize} ${style.fontFamily}`;
            if (ruler.measureText(node.placeholder).width > node.clientWidth) say("hint", node);
        }
        if (style.overflowX === "visible" || node.scrollWidth <= node.clientWidth + 2) continue;
        if (node.matches("input, textarea, select") || style.textOverflow === "ellipsis") continue;
        if (!style.backgroundImage.includes("gradient")) say("no sign that it scrolls", node);
    }
    return faults;
}"""


def reveal(page):
    """Show the whole lesson and every fold, with each activity drawn and each picture loaded."""
    for button in page.locator("#show-all").all():
        button.click()
    page.evaluate("""() => {
        for (const fold of document.querySelectorAll("main details")) fold.open = true;
        for (const picture of document.images) picture.loading = "eager";
    }""")
    for found in page.locator(".activity:visible").all():
        found.scroll_into_view_if_needed()
        found.locator(".placeholder").wait_for(state="hidden")


def get_feedback(page):
    """Hand in the first editor as it stands, and a wrong answer in the first box."""
    for form in page.locator("form.exercise:has(.editor)").all()[:1]:
        form.scroll_into_view_if_needed()
        assert submit(form)
    for form in page.locator("form.exercise:has(.blank)").all()[:1]:
        for box in form.locator("input").all():
            box.fill("987")
        assert submit(form)


def slide_faults(page):
    """The faults of each slide, with all of it on show."""
    found = {}
    page.wait_for_function("() => window.Reveal?.isReady()")
    for slide in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("(slide) => Reveal.slide(slide, 0, 99)", slide)
        page.locator("section.present .placeholder").first.wait_for(state="hidden")
        page.wait_for_function(
            "() => document.getAnimations().every((a) => a.playState !== 'running')"
        )
        found |= {f"slide {slide}, {rule}": nodes for rule, nodes in axe_faults(page).items()}
    return found


def faults(page):
    """What axe-core finds, and what does not fit the window."""
    found = axe_faults(page)
    if overflows := page.evaluate(OVERFLOWS):
        found["overflow"] = overflows
    return found
