// Typesets one page's formulas, in the order that they come, as Jupyter does: a macro holds for
// those after it, and equations are numbered through the page. maths.py runs this in Node.js.
const { readFileSync, writeFileSync } = require("node:fs");

const [mathjax, formulasFile, resultsFile] = process.argv.slice(2);
const formulas = JSON.parse(readFileSync(formulasFile, "utf8"));
const marked = ([tex, displayed]) => (displayed ? `\ue002${tex}\ue003` : `\ue000${tex}\ue001`);

require(`${mathjax}/es5/node-main.js`)
  .init({
    loader: { load: ["input/tex-full", "output/svg", "a11y/assistive-mml"] },
    startup: { document: formulas.map((formula) => `<p>${marked(formula)}</p>`).join("") },
    tex: {
      inlineMath: [["\ue000", "\ue001"]],
      displayMath: [["\ue002", "\ue003"]],
      tags: "ams",
      // Without the first two, a mistake is an error that we can report. "html" could add scripts.
      packages: { "[-]": ["noerrors", "noundefined", "html", "physics", "colorv2", "require"] },
    },
    svg: { fontCache: "none" },
  })
  .then(({ startup: { adaptor, document } }) => {
    const results = adaptor.tags(adaptor.body(document.document), "p").map((p) => adaptor.innerHTML(p));
    writeFileSync(resultsFile, JSON.stringify(results));
  });
