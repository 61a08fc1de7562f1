// @ts-check
// Tells a browser that is too old so. It is not bundled, and keeps to syntax that every browser reads.

if (
  typeof WebAssembly !== "object" ||
  !("Exception" in WebAssembly) ||
  typeof DecompressionStream !== "function" ||
  typeof OffscreenCanvas !== "function" ||
  !CSS.supports("selector(:has(a))")
) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
