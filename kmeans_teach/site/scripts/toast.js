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

export async function showProgress(text, work) {
  const line = add(text, Object.assign(document.createElement("progress"), { ariaLabel: text }));
  try {
    return await work;
  } finally {
    line.remove();
  }
}
