import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { WebAssembly: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
];
