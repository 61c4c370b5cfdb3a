/** Keeps the projector's view current. */

import "./countdown.js";
import { keepLive } from "../lobby/live-page.js";

keepLive(document.body);
