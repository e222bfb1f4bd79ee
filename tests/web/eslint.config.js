import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc reports undefined names.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
