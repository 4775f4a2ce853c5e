import js from "@eslint/js";
import globals from "globals";

const message = "Users' text must stay text: build elements with dom.js.";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, L: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-syntax": [
        "error",
        ...markup.map((name) => ({ selector: `Identifier[name="${name}"]`, message })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
