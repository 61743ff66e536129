// Light and dark. Whatever draws with the theme's colours listens for `themechange`.

/** @param {string | undefined} theme */
const setTheme = (theme) => {
  const { dataset } = document.documentElement;
  if (theme) dataset.theme = theme;
  else delete dataset.theme;
  document.dispatchEvent(new Event("themechange"));
};

/** @param {HTMLElement} button */
export function connectTheme(button) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | undefined} */
  let chosen;
  button.hidden = false;
  button.addEventListener("click", () => {
    chosen = (chosen ? chosen === "dark" : dark.matches) ? "light" : "dark";
    setTheme(chosen);
  });
  dark.addEventListener("change", () => document.dispatchEvent(new Event("themechange")));
  addEventListener("beforeprint", () => setTheme("light"));
  addEventListener("afterprint", () => setTheme(chosen));
}
