import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const tests = ['**/*.test.ts', '**/*.fixture.ts', 'e2e/**'];

const depConstraints = [
  { sourceTag: 'type:contracts', onlyDependOnLibsWithTags: [] },
  {
    sourceTag: 'type:pure',
    onlyDependOnLibsWithTags: ['type:contracts'],
    bannedExternalImports: ['@nestjs/*', 'typeorm', 'pg', 'ioredis', 'kafkajs', 'undici'],
  },
  { sourceTag: 'type:web', onlyDependOnLibsWithTags: ['type:contracts'] },
  { sourceTag: 'type:tooling', onlyDependOnLibsWithTags: ['type:contracts', 'type:tooling'] },
  { sourceTag: 'type:infrastructure', onlyDependOnLibsWithTags: ['type:contracts', 'type:pure'] },
  {
    sourceTag: 'type:service',
    onlyDependOnLibsWithTags: ['type:contracts', 'type:pure', 'type:infrastructure'],
  },
  { sourceTag: 'type:composition', onlyDependOnLibsWithTags: ['*'] },
];

export default defineConfig(
  { ignores: ['dist', '.nx', '.wireit', '.railhead'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    plugins: { '@nx': nx },
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['apps/web/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: './apps/web/tsconfig.json' } },
  },
  {
    // Nest declares its options as a class that nobody constructs.
    files: ['libs/platform/src/http/http-application.ts'],
    rules: { '@typescript-eslint/no-unsafe-class-instance-assignment': 'off' },
  },
  {
    // These parts of the ticket service are tried on real servers without the rest of it.
    files: ['e2e/deploy/redis-cluster.test.ts'],
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        { depConstraints, allow: ['../../apps/ticket/src/writer/*'] },
      ],
    },
  },
  {
    files: [...tests, '**/*.js'],
    extends: [typescript.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
