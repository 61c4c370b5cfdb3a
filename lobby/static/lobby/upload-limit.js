/** Refuses a file that is past its field's limit, as soon as it is chosen. */

document.addEventListener("change", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement) || !field.dataset.maxBytes) return;
  const isTooLarge = (field.files?.[0]?.size ?? 0) > Number(field.dataset.maxBytes);
  field.setCustomValidity(isTooLarge ? (field.dataset.tooLarge ?? "") : "");
  field.reportValidity();
  // The admin's forms are sent without the browser's own validation.
  if (isTooLarge) field.value = "";
});
