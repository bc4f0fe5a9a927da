import { connectionOf } from './connection.js';

function read(url: string) {
  process.env.RAILHEAD_PAY_DATABASE_URL = url;
  return connectionOf('pay').url;
}

test.each([
  'postgres://pay:se%23cret@db.example.com:5432/railhead?sslmode=verify-full',
  'postgresql://pay@[::1]/railhead',
  'postgres://pay:secret@/railhead?host=/run/postgresql',
])('%s is a database URL', (url) => {
  expect(read(url)).toBe(url);
});

test.each([
  'db.example.com:5432/railhead',
  'host=db password=secret',
  'redis://:secret@db.example.com',
  'postgres://pay:secret#1@db.example.com/railhead',
])('%s is refused by name, and not repeated', (url) => {
  expect(() => read(url)).toThrow(/^RAILHEAD_PAY_DATABASE_URL must be(?!.*secret)/);
});
