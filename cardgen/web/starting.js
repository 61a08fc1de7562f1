// @ts-check
export { showStartForm } from "./editor/start.js";
