/** The mute button. A page may have several, and they all show the one switch. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { icon, iconButton } from "../drawings.js";
import { isMuted, toggleMute } from "./sound.js";

export function muteButton() {
  const button = iconButton("sound", gettext("Mute"), () => {
    toggleMute();
    for (const each of document.querySelectorAll(".mute")) each.ariaPressed = String(isMuted());
  });
  button.append(icon("muted"));
  button.classList.add("mute");
  button.ariaPressed = String(isMuted());
  return button;
}
