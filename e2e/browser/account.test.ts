import { drawApi } from '#contracts';
import { registration, signInAs } from '../support/accounts.js';
import { useMailServer } from '../support/mail-server.js';
import { useRailhead } from '../support/railhead.js';
import { PHONE, useBrowser } from './visitor.js';

const mail = await useMailServer();
const railhead = useRailhead({ variables: mail.variables });
const { newVisitor, newPassenger } = useBrowser(railhead);

async function linkSentTo(email: string) {
  return /http\S+#\S+/.exec((await mail.next(email)).text)![0];
}

it('registers, verifies the email, signs out and resets the password', async () => {
  const { username, password, realName, document, phone, email } = registration();
  const visitor = await newVisitor(PHONE);
  await visitor.open('/account');
  await visitor.follow('Create an account');
  await visitor.fill({
    'Full name': realName,
    'Document number': '123',
    Email: email,
    Phone: phone,
    Username: username,
    Password: password,
  });
  await visitor.press('Create an account');
  await visitor.see('That document number isn’t valid.');
  await visitor.checkPage();
  await visitor.fill({ 'Document number': document.number });
  await visitor.press('Create an account');
  await visitor.see('Security');
  await visitor.checkPage();

  await visitor.page.goto(await linkSentTo(email));
  await visitor.press('This is my address');
  await visitor.see('Your address is verified');
  await visitor.checkPage();
  await visitor.follow('Go to your account');
  await visitor.press('Sign out');
  await visitor.see('Where to next?');
  expect(await visitor.page.context().cookies()).toEqual([]);

  await visitor.follow('Sign in');
  await visitor.follow('Forgotten your password?');
  await visitor.fill({ Email: email });
  await visitor.press('Email me a link');
  await visitor.page.goto(await linkSentTo(email));
  await visitor.fill({ 'New password': 'another password' });
  await visitor.checkPage();
  await visitor.press('Set the password');
  await visitor.see('Your password is changed');
  await visitor.follow('Sign in');
  await visitor.signIn(email, 'another password');
  await visitor.see('Notices');
});

it('adds, edits and removes a passenger', async () => {
  const { visitor } = await newPassenger();
  await visitor.open('/passengers');
  await visitor.press('Add a passenger');
  await visitor.page.getByRole('combobox', { name: 'Document' }).selectOption('passport');
  await visitor.fill({ 'Full name': 'Test Guest', 'Document number': 'T1234567' });
  await visitor.press('Save');
  await visitor.see('Test Guest');
  await visitor.press('Edit');
  await visitor.page.getByRole('combobox', { name: 'Ticket type' }).selectOption('student');
  await visitor.press('Save');
  await visitor.see(/^Student ·/);
  await visitor.checkPage();
  await visitor.press('Remove');
  await visitor.see('Tickets already bought');
  await visitor.press('Remove');
  await visitor.page.getByText('Test Guest').first().waitFor({ state: 'detached' });
  expect(await visitor.page.getByRole('listitem').allInnerTexts()).toHaveLength(1);
});

it('takes a number in a draw', async () => {
  const operator = await signInAs(railhead, 'operator');
  await operator.call(drawApi.openDraw, { body: { name: 'Test draw' } });
  const { buyer, visitor } = await newPassenger();
  await visitor.open('/orders');
  await visitor.see('No trips yet');
  await visitor.checkPage();
  await visitor.follow('Draws');
  await visitor.press('Take a number');
  await visitor.see('Your number');
  const { draws } = await buyer.call(drawApi.listDraws, { query: {} });
  await visitor.see(`Your number ${draws[0]!.number}`);
  await visitor.checkPage();
});
