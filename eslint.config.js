import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["*", "!toolkit/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "prefer-const": ["error", { destructuring: "all" }] } },
];
