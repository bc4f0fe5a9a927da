import { newStaffSchema, userApi, type NewStaff, type StaffLogin } from '#contracts';
import { caller } from '../running/command-caller.js';
import { withServices, type Target } from '../running/with-services.js';

export type AddStaffOptions = Target & Omit<NewStaff, 'username'>;

export async function addStaff(name: string, { data, ...rest }: AddStaffOptions): Promise<void> {
  // Checked here so that a mistyped command installs nothing.
  const { data: body, error } = newStaffSchema.safeParse({ username: name, ...rest });
  if (error) throw new Error(`That name cannot be used. ${error.issues[0]?.message ?? ''}`);
  const login = await withServices({ data, mayInstall: true }, (services) =>
    services.call(userApi.addStaff, { body }, { caller }),
  );
  print(login);
}

export async function resetStaff(username: string, target: Target): Promise<void> {
  const login = await withServices(target, (services) =>
    services.call(userApi.recoverStaff, { body: { username } }, { caller }),
  );
  print(login);
}

function print({ username, role, channel, password }: StaffLogin): void {
  console.log(`Login: ${username} (${role}, sales channel ${channel})\nPassword: ${password}`);
}
