// A short message at the foot of the window.
const toast = document.querySelector(".toast");

function add(text, ...extras) {
  const line = document.createElement("p");
  line.append(text, ...extras);
  toast.replaceChildren(line);
  return line;
}

export function showMessage(text) {
  const close = Object.assign(document.createElement("button"), { textContent: "OK", className: "link" });
  const line = add(text, close);
  close.onclick = () => line.remove();
}

/** A line with a bar. Its `show` takes the words, and the share that is done if that is known. */
export function showProgress() {
  const [words, percent, bar] = ["span", "span", "progress"].map((tag) => document.createElement(tag));
  percent.ariaHidden = "true"; // or a screen reader would read out every change
  const line = add(words, bar, percent);
  return {
    show(text, share) {
      if (words.textContent !== text) words.textContent = bar.ariaLabel = text;
      if (share === undefined) bar.removeAttribute("value");
      else bar.value = share;
      percent.textContent = share === undefined ? "" : `${Math.floor(100 * share)}%`;
    },
    close: () => line.remove(),
  };
}
