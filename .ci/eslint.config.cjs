const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    files: ["**/*.{js,jsx,mjs,cjs}"],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-throw-literal": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/js/**/*.js", "e2e/harness/*.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    // These files are joined in one function, and use each other's top-level names. tsc finds the undefined ones.
    files: ["**/js/**/*.js"],
    ignores: ["**/js/page/*.js"],
    rules: {
      "no-undef": "off",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.{cjs,mjs}", "e2e/*/*.js"],
    languageOptions: { globals: globals.node },
  },
];
