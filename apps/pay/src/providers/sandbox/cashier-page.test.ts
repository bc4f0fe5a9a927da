import { cashierPage } from './cashier-page.js';

it("shows a station's name as text, and a price in the currency's own decimals", () => {
  const page = cashierPage({
    paymentId: 'payment',
    token: 'token',
    amount: 1200,
    currency: 'JPY',
    description: '<script>alert("{{price}}")</script>',
    returnUrl: 'https://example.com/"><script>',
    state: 'paid',
  });
  expect(page).not.toContain('<script');
  expect(page).toContain('&lt;script&gt;alert(&quot;{{price}}&quot;)');
  expect(page).toContain('¥1,200<');
});
