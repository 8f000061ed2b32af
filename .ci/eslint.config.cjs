const js = require("@eslint/js");
const globals = require("globals");

// The folders of the in-page script's core, from the lowest up.
const layers = ["base", "dom", "model", "locate", "view", "act"];

function importsOnly(folder, allowed) {
  const entry = folder === "*" ? ["core\\.js"] : [];
  const regex = `^\\.\\./(?!${[...allowed.map((layer) => `${layer}/`), ...entry, "$"].join("|")})`;
  return {
    files: [`refs/js/${folder}/*.js`],
    ignores: ["**/*.test.js"],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message: "Imports go only downward: see docs/architecture.md." }] }] },
  };
}

module.exports = [
  { ignores: ["**/dist/"] },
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
    files: ["**/js/page/*.js", "e2e/harness/*.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    files: ["refs/js/**/*.js"],
    languageOptions: { globals: { ALIASED_MEMBERS: "readonly" } },
  },
  ...layers.map((layer, level) => importsOnly(layer, layers.slice(0, level))),
  // A bundle may use the whole core, and no other bundle.
  { ...importsOnly("*", layers), ignores: [...layers.map((layer) => `refs/js/${layer}/**`), "**/*.test.js"] },
  {
    files: ["**/*.{cjs,mjs}", "e2e/*/*.js"],
    languageOptions: { globals: globals.node },
  },
];
