/** The copy buttons of invitations to the site. */

import { enableCopying } from "../copying.js";

for (const invitation of document.querySelectorAll("[data-invitation]")) enableCopying(invitation);
