import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*", "build", "js/generated", "**/node_modules"] },
  js.configs.recommended,
  { files: ["{server,examples}/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["{js,tests}/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
