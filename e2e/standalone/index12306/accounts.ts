import { PASSWORD } from '../../support/accounts.js';
import { type Railhead } from '../../support/railhead.js';
import { USER, MASKED, visitor, registerForm, signUp, addPassenger } from './steps.js';

export function testAccounts(railhead: Railhead) {
  it('registers, with a code for each missing or taken field', async () => {
    const client = visitor(railhead);
    const form = registerForm();
    const isFree = () =>
      client.get(`${USER}/has-username`, { username: form.username.toUpperCase() });
    expect(await isFree()).toBe(true);
    const { username, realName, phone, mail } = form;
    expect(
      await client.post(`${USER}/register`, { ...form, region: '0', telephone: null }),
    ).toEqual({ username, realName, phone });
    expect(await isFree()).toBe(false);

    const refusals = {
      A006000: { idCard: '12345' },
      A006001: { username: undefined },
      A006002: { password: '' },
      A006003: { phone: null },
      A006004: { idType: null },
      A006005: { idCard: '' },
      A006006: { username },
      A006007: { phone },
      A006008: { mail },
      A006009: { mail: '' },
      A006015: { realName: '' },
    };
    for (const [code, fault] of Object.entries(refusals)) {
      expect(
        await client.refusalOfPost(`${USER}/register`, { ...registerForm(), ...fault }),
      ).toMatchObject({ code });
    }
  });

  it('logs in, checks the token and logs out', async () => {
    const user = await signUp(railhead);
    const { session, form } = user;
    expect(session).toEqual({
      userId: expect.any(String),
      username: form.username,
      realName: form.realName,
      accessToken: expect.stringMatching(/^Bearer \S+$/),
    });
    const guess = { usernameOrMailOrPhone: form.phone, password: 'a wrong password' };
    expect(await visitor(railhead).refusalOfPost(`${USER}/v1/login`, guess)).toMatchObject({
      code: 'B000001',
    });

    const check = () =>
      visitor(railhead).get(`${USER}/check-login`, { accessToken: session.accessToken });
    expect(await check()).toEqual(session);
    expect(await user.get(`${USER}/logout`)).toBeNull();
    expect(await check()).toBeNull();
    expect(await user.send('GET', `${USER}/query`)).toMatchObject({ status: 401, body: undefined });
  });

  it('reads and updates the profile, and changes an email address only with the password', async () => {
    const user = await signUp(railhead, { userType: '2' });
    const { username, realName, phone, mail } = user.form;
    const profile = () => user.get(`${USER}/query`, { username });
    expect(await profile()).toEqual({
      ...{ username, realName, mail, region: '0', idType: 0, idCard: MASKED },
      phone: `139****${phone.slice(-4)}`,
      ...{ userType: 2, verifyStatus: 0, telephone: null, postCode: null, address: null },
    });

    expect(
      await user.post(`${USER}/update`, { username, mail, postCode: '', address: '' }),
    ).toBeNull();
    await user.post(`${USER}/update`, { username, userType: 0 });
    const refusalOf = async (edits: object) =>
      (await user.refusalOfPost(`${USER}/update`, { username, ...edits })).message;
    const newMail = `new-${mail}`;
    expect(await refusalOf({ mail: newMail })).toMatch(/send your password/);
    expect(await refusalOf({ mail: newMail, password: 'a wrong password' })).toMatch(
      /not your current/,
    );
    expect(await refusalOf({ address: '测试路 1 号', userType: 2 })).toMatch(/no postal addresses/);
    expect(await refusalOf({ username: 'demo', userType: 2 })).toMatch(/logged in as/);
    expect(await profile()).toMatchObject({ mail, userType: 0 });
    await user.post(`${USER}/update`, { username, mail: newMail, password: PASSWORD });
    expect(await profile()).toMatchObject({ mail: newMail });
    await user.refusalOfGet(`${USER}/query`, { username: 'demo' });
  });

  it('deletes only the own account, with its password', async () => {
    const user = await signUp(railhead);
    const { username } = user.form;
    await user.refusalOfPost(`${USER}/deletion`, { username });
    await user.refusalOfPost(`${USER}/deletion`, { username: 'demo', password: PASSWORD });
    expect(await user.post(`${USER}/deletion`, { username, password: PASSWORD })).toBeNull();
    expect((await user.send('GET', `${USER}/query`)).status).toBe(401);
  });

  it('saves, lists, updates and removes passengers', async () => {
    const user = await signUp(railhead);
    const list = () => user.get(`${USER}/passenger/query`, { username: 'demo' });
    const saved = await addPassenger(user, { discountType: 2 });
    const { username } = user.form;
    expect(saved).toEqual({
      ...{ id: expect.any(String), username, realName: '测试乘客', idType: 0, idCard: MASKED },
      ...{ discountType: 2, phone: '138****5678', verifyStatus: 0 },
      ...{ createDate: null, actualIdCard: null, actualPhone: null },
    });
    await user.post(`${USER}/passenger/update`, { id: saved.id, phone: '13700001234', username });
    const edited = { ...saved, phone: '137****1234', discountType: 0 };
    expect(await user.post(`${USER}/passenger/update`, edited)).toBeNull();
    expect((await list())[1]).toEqual(edited);
    expect(await user.refusalOfPost(`${USER}/passenger/save`, edited)).toMatchObject({
      code: 'A000001',
    });
    expect(await user.post(`${USER}/passenger/remove`, { id: saved.id })).toBeNull();
    expect(await list()).toMatchObject([{ id: user.ownerId }]);
  });
}
