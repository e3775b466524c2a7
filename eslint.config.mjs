import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*", "build", "examples/browser/built"] },
  js.configs.recommended,
  { files: ["{server,examples}/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
