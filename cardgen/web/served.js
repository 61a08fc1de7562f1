// @ts-check
// Where the page starts under `cardgen preview`.

import { httpTransport } from "./http.js";
import { launch } from "./launch.js";

launch(httpTransport());
