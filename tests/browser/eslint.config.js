// Run from the repository's root, because ESLint looks no higher than where it starts.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["src/page/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests hand functions to the browser, so they see both sets of names.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
