// Typesets the formulas that the build marked. A page with none never loads KaTeX.
function load(tag, properties) {
  return new Promise((resolve) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload: resolve }));
  });
}

export async function typeset() {
  const formulas = document.querySelectorAll(".maths");
  if (formulas.length === 0) return;
  await Promise.all([
    load("link", { rel: "stylesheet", href: new URL("katex/katex.min.css", import.meta.url) }),
    load("script", { src: new URL("katex/katex.min.js", import.meta.url) }),
  ]);
  for (const formula of formulas) {
    const displayMode = formula.classList.contains("displayed");
    katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: false });
  }
}
