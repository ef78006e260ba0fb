import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";
import ts from "typescript-eslint";
import { layers } from "./scripts/lint-layers.js";

/** AssemblyScript allows decorators on functions and TypeScript does not, so the parser sees blanks there. */
const assemblyScriptParser = {
  parseForESLint: (code, options) =>
    ts.parser.parseForESLint(
      code.replace(/@(inline\b|external\(.*\))/g, (decorator) => " ".repeat(decorator.length)),
      options,
    ),
};

export default [
  // A .tsx file here is a tile set of Tiled, in XML.
  { ignores: ["build", "dist", "out", "**/*.tsx"] },
  js.configs.recommended,
  ...ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**/*.ts"],
    plugins: { tilewave: { rules: { layers } } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "tilewave/layers": "error",
    },
  },
  {
    files: ["src/{constraints,gallery,goals,kernel,model,route,search,solver,topology,world}/**/*.ts"],
    ignores: ["src/solver/stepping/snapshot.ts"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["log", "log2", "log10", "exp", "pow", "cbrt", "hypot", "sin", "cos", "tan", "atan2"].map((property) => ({
          object: "Math",
          property,
          message: "It differs between JavaScript engines, and so would maps.",
        })),
      ],
    },
  },
  {
    files: ["assembly/**/*.ts"],
    languageOptions: { parser: assemblyScriptParser },
    rules: {
      // Literals of 64 bits are exact in AssemblyScript.
      "no-loss-of-precision": "off",
      "no-restricted-properties": [
        "error",
        { property: "any_true", message: "Firefox 140 on Arm gets it wrong. Use hasAnyBit from bitset.ts." },
      ],
    },
  },
  {
    files: ["src/**/*.ts", "assembly/**/*.ts"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts"], extensionAlias: { ".js": [".ts"] } })],
    },
    rules: { "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }] },
  },
];
