// @ts-check
export { editView } from "./editor/view.js";
