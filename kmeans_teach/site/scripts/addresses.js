// The build does not know where the site will be, so the page completes its own addresses.
for (const path of document.querySelectorAll(".address")) path.textContent = new URL(path.textContent, location.href);
