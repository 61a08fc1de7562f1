// @ts-check
// Every view, in the order of the tabs.

import { cardsView } from "./cards.js";
import { artView } from "./editor/art.js";
import { editView } from "./editor/view.js";
import { edits } from "./engine.js";
import { homeView } from "./home.js";
import { kitView } from "./lists/view.js";
import { exportView } from "./print/export.js";
import { printView } from "./print/view.js";
import { rulesView } from "./rules.js";
import { sheetsView } from "./sheets.js";

/** @type {import("./types.js").View[]} */
export const VIEWS = [homeView, kitView, cardsView, ...(edits() ? [editView, artView] : []), sheetsView, rulesView, printView, exportView];
