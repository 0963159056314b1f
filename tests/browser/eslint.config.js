// Run from the repository's root, which the patterns are relative to.

import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['tests/browser/generated'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Plotly: 'readonly', SwaggerUIBundle: 'readonly' } },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'max-lines': ['error', 320],
      // Text from links and pasted data must never be parsed as markup.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { files: ['tests/browser/**'], languageOptions: { globals: globals.node } },
];
