import js from "@eslint/js";

// The page's scripts are joined into one, so they share their top-level names. tsc checks those.
export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error" },
  },
];
