/** The "Host a server" page. */

import { enableCopying } from "../copying.js";

enableCopying(document);
// Otherwise a reload would post the form again, and make a second key.
if (document.querySelector("[data-command]")) history.replaceState(null, "", location.href);
