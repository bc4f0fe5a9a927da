const shared = {
  extensionsToTreatAsEsm: ['.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.nx', '<rootDir>/.wireit'],
  moduleNameMapper: {
    '^(\\.{1,2}/.*)(?<!\\.json)\\.js$': '$1',
    '^#(contracts|fares|feed|inventory|platform|stack|timetable)$':
      '<rootDir>/libs/$1/src/index.ts',
    '^#gateway$': '<rootDir>/apps/gateway/src/index.ts',
    '^#testkit$': '<rootDir>/testkit/src/index.ts',
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
        module: { type: 'es6' },
      },
    ],
  },
};

const globalSetup = '<rootDir>/e2e/support/set-up/standalone.js';

export default {
  testTimeout: 120_000,
  // More than two cores' worth, since tests spend part of their time waiting.
  maxWorkers: 3,
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs,bench,chaos}/**/*.test.ts'],
    },
    {
      ...shared,
      displayName: 'standalone',
      globalSetup,
      testMatch: ['<rootDir>/e2e/*.test.ts', '<rootDir>/e2e/standalone/*.test.ts'],
    },
    {
      ...shared,
      displayName: 'stack',
      testMatch: ['<rootDir>/e2e/*.test.ts', '<rootDir>/e2e/stack/*.test.ts'],
      globalSetup: '<rootDir>/e2e/support/set-up/stack.js',
      globalTeardown: '<rootDir>/e2e/support/set-up/stack-teardown.js',
      globals: { ON_STACK: true },
    },
    {
      ...shared,
      displayName: 'browser',
      globalSetup,
      testMatch: ['<rootDir>/e2e/browser/*.test.ts'],
    },
    { ...shared, displayName: 'fuzz', globalSetup, testMatch: ['<rootDir>/e2e/fuzz/*.test.ts'] },
    { ...shared, displayName: 'deploy', testMatch: ['<rootDir>/e2e/deploy/*.test.ts'] },
  ],
};
