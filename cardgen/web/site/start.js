// @ts-check
// Where the page starts on the static site and in cardgen.html.

import { $ } from "../dom.js";
import { launch } from "../launch.js";
import { explainFailure } from "./notices.js";
import { workerTransport } from "./transport.js";

if ($("#too-old").hidden) {
  launch(workerTransport())
    .then(() => import("./own.js"))
    .catch(explainFailure);
}
