import Handlebars from 'handlebars';
import { LRUCache } from 'lru-cache';
import { encodeCall, fromMinorUnits, sandboxApi, type ProblemDocument } from '#contracts';
import type { Charge } from './charges.js';

const STYLES = `
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { margin: 0; background: light-dark(#f2f4f7, #14171c); color: light-dark(#18202b, #e8ebf0); }
header { padding: 0.75rem 1rem; background: #ffd75e; color: #2e2400; text-align: center; }
main {
  box-sizing: border-box; width: min(26rem, 100% - 2rem); margin: 2rem auto; padding: 1.75rem;
  border-radius: 0.75rem; background: light-dark(#fff, #20252d); box-shadow: 0 1px 4px #0003;
  text-align: center; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 1.25rem; }
.amount { margin: 0.75rem 0 0; font-size: 2.5rem; font-weight: 700; }
button, a {
  display: block; box-sizing: border-box; width: 100%; margin-top: 0.75rem; padding: 0.75rem;
  border: 1px solid #1558c0; border-radius: 0.5rem; background: #1558c0; color: #fff;
  font: inherit; font-weight: 600; text-decoration: none; cursor: pointer;
}
.quiet { border-color: #8a93a1; background: none; color: inherit; }
`;

const render = Handlebars.compile(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{{heading}} · Sandbox cashier</title>
<style>${STYLES}</style>
</head>
<body>
<header><strong>Sandbox.</strong> No real money moves here.</header>
<main>
<h1>{{heading}}</h1>
{{#if price}}<p class="amount">{{price}}</p>{{/if}}
<p>{{text}}</p>
{{#if declineUrl}}
<form method="post"><button>Pay {{price}}</button></form>
<form method="post" action="{{declineUrl}}"><button class="quiet">Decline</button></form>
{{else if returnUrl}}
<a href="{{returnUrl}}">Back to the railway</a>
{{/if}}
</main>
</body>
</html>
`);

const HEADINGS = { open: 'Confirm your payment', paid: 'Paid', closed: 'This payment is closed' };

const priceFormats = new LRUCache<string, Intl.NumberFormat>({
  max: 10,
  memoMethod: (currency) => new Intl.NumberFormat('en', { style: 'currency', currency }),
});

export function cashierPage(charge: Charge): string {
  const { state, token, amount, currency } = charge;
  return render({
    heading: HEADINGS[state],
    price: priceFormats.memo(currency).format(fromMinorUnits(amount, currency)),
    text: charge.description,
    declineUrl:
      state === 'open' && encodeCall(sandboxApi.declineInSandbox, { params: { token } }).path,
    returnUrl: charge.returnUrl,
  });
}

/** A person is looking at the answer, so a refusal is a page too. */
export function refusalPage({ title, detail }: ProblemDocument): string {
  return render({ heading: title, text: detail });
}
