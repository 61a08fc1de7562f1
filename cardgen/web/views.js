// @ts-check
// Every view, in the order of the tabs.

import { cardsView } from "./cards.js";
import { editView } from "./editor.js";
import { edits } from "./engine.js";
import { exportView } from "./export.js";
import { homeView } from "./home.js";
import { kitView } from "./kits.js";
import { printView } from "./printing.js";
import { rulesView } from "./rules.js";
import { sheetsView } from "./sheets.js";

/** @type {import("./types.js").View[]} */
export const VIEWS = [homeView, kitView, cardsView, ...(edits() ? [editView] : []), sheetsView, rulesView, printView, exportView];
