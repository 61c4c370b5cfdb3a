/** A pace and a turn clock say the same thing in two ways, so choosing one clears the other. */

document.addEventListener("change", ({ target }) => {
  const fields = target instanceof Element ? target.closest("[data-clock]") : null;
  const turn = fields?.querySelector("select[name=turn_seconds]");
  if (!fields || !(turn instanceof HTMLSelectElement)) return;
  const paces = [...fields.querySelectorAll("input")];
  if (target instanceof HTMLInputElement) turn.value = "";
  if (target !== turn) return;
  for (const pace of paces) pace.checked = !turn.value && pace === paces[0];
});
