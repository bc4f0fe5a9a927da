import { staffApi, userApi } from '#contracts';
import { signIn } from './support/accounts.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({ demo: false });

it('has no account until the first operator is added', async () => {
  const { all } = await railhead.command('staff', 'add', 'first', '--role', 'operator');
  const operator = await signIn(railhead, 'first', /Password: (\S+)/.exec(all)![1]);
  const { staff } = await operator.call(staffApi.listStaff);
  expect(staff.map(({ username }) => username)).toEqual(['first']);
});

it('seeds no buyers', async () => {
  const body = { count: 1, passengersEach: 1 };
  await expect(railhead.internal(userApi.seedBuyers, { body })).rejects.toThrow('forbidden');
});
