// What the build says about the site: its title, and each lesson's items. See outline.py.
export const course = JSON.parse(document.querySelector("script.outline").textContent);

/** This page's lesson. The front page has only its playground. */
export const lesson = course.lessons.find(({ name }) => name === document.documentElement.dataset.lesson) ?? {
  name: "index",
  items: [{ kind: "playground", id: "playground", element: "playground-1" }],
};

export const itemAt = (element) => lesson.items.find((item) => item.element === element);

/** The exercises that are marked in the page. */
export const marked = ({ items }) => items.filter((item) => item.number);
