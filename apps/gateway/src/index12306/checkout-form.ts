/**
 * A form that opens a checkout, for the client to insert as HTML and submit. It is a GET, since
 * a POST to the sandbox's address would pay without asking.
 */
export function checkoutForm(checkoutUrl: string): string {
  const action = new URL(checkoutUrl);
  // Submitting replaces the action's query with the fields.
  const fields = [...action.searchParams].map(
    ([name, value]) => `<input type='hidden' name='${escaped(name)}' value='${escaped(value)}'>`,
  );
  action.search = '';
  return `<form method='get' accept-charset='utf-8' action='${escaped(action.href)}'>${fields.join('')}</form>`;
}

/** Also `%`, because the client runs `decodeURI` over the form. */
function escaped(text: string): string {
  return text.replace(/[&<>"'%\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}
