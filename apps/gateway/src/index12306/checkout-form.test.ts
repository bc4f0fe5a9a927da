import fc from 'fast-check';
import { checkoutForm } from './checkout-form.js';

const unescaped = (text: string) =>
  text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** What a browser finds once the client has decoded the form and inserted it. */
function read(form: string) {
  const [, action, inputs] =
    /^<form method='get' accept-charset='utf-8' action='([^'<>]*)'>((?:<input type='hidden' name='[^'<>]*' value='[^'<>]*'>)*)<\/form>$/.exec(
      decodeURI(form),
    )!;
  const fields = [...inputs!.matchAll(/name='([^']*)' value='([^']*)'/g)];
  return {
    action: unescaped(action!),
    fields: fields.map((field) => field.slice(1).map(unescaped)),
  };
}

it('carries any signed query to the provider as text', () => {
  const piece = fc.constantFrom(
    "'",
    '"',
    '<b>',
    '</form>',
    '&',
    '&#39;',
    '%',
    '%41',
    '+',
    ' ',
    '=',
    '北京',
    'a',
  );
  const text = fc.string({ unit: piece });
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text)), (fields) => {
      const form = checkoutForm(
        `https://pay.example/gateway.do?${new URLSearchParams(fields).toString()}`,
      );
      expect(read(form)).toEqual({ action: 'https://pay.example/gateway.do', fields });
    }),
    { seed: 12306 },
  );
});

it('keeps an encoded fragment', () => {
  const action = "https://pay.example/c/it's#fid%2F%25";
  expect(read(checkoutForm(action))).toEqual({ action, fields: [] });
});
