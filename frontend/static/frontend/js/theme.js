// A classic script in the head, so that the theme is set before the first paint.
(() => {
  const device = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const deviceTheme = () => (device.matches ? "dark" : "light");

  function apply() {
    try {
      root.dataset.theme = localStorage.getItem("parlour:theme") ?? deviceTheme();
    } catch {
      root.dataset.theme = deviceTheme();
    }
  }

  apply();
  device.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-switch]"))) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    try {
      // Switching back to the device's theme means following the device again.
      if (theme === deviceTheme()) localStorage.removeItem("parlour:theme");
      else localStorage.setItem("parlour:theme", theme);
    } catch {
      // Without storage the choice lasts for this page.
    }
  });
})();
