/** Moves a game up or down in the admin's list of the games on offer. */

document.addEventListener("click", ({ target: button }) => {
  if (!(button instanceof HTMLElement) || !button.dataset.move) return;
  const row = button.closest("li");
  // The neighbour is the one that moves, so that the button keeps the focus.
  const [above, below] = [row?.previousElementSibling, row?.nextElementSibling];
  if (button.dataset.move === "up" && above) row?.after(above);
  if (button.dataset.move === "down" && below) row?.before(below);
});
