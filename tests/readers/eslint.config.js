import js from "@eslint/js";

const globals = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { files: ["browser.js"], languageOptions: { globals: globals("console process URL") } },
  {
    files: ["page.js"],
    languageOptions: { globals: globals("createImageBitmap document fetch ImageDecoder OffscreenCanvas Phaser PIXI") },
  },
];
