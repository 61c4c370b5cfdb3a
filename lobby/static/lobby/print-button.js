/** Opens the browser's print dialogue from a button. */

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
