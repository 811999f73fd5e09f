import js from '@eslint/js';
import ts from 'typescript-eslint';

export default ts.config(
  { ignores: ['**/*.gen.js', '**/node_modules/', '.cache/', '.sentinel/', 'web/'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // The page script runs inside other people's pages: it stays small and brings nothing else along.
      'no-restricted-imports': ['error', { patterns: [{ regex: '^(?!\\./|dom-accessibility-api$)' }] }],
    },
  },
);
