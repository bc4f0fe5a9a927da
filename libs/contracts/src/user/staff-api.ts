import { z } from 'zod';
import { roleSchema } from '../http/caller.js';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema, pageFields, pagingSchema, typedText } from '../http/values.js';
import { salesChannelSchema } from '../seats/index.js';
import { usernameSchema } from './fields.js';

export const staffRoleSchema = roleSchema.exclude(['passenger']);
export type StaffRole = z.infer<typeof staffRoleSchema>;

const staffSchema = z
  .object({
    id: idSchema,
    username: z.string(),
    role: roleSchema,
    channel: salesChannelSchema,
    disabled: z.boolean(),
  })
  .meta({ id: 'StaffAccount' });
export type StaffAccount = z.infer<typeof staffSchema>;

export const newStaffSchema = z.object({
  username: usernameSchema,
  role: staffRoleSchema,
  channel: salesChannelSchema.optional().describe('By default agent for an agent, else station'),
});
export type NewStaff = z.infer<typeof newStaffSchema>;

export const staffLoginSchema = staffSchema.extend({
  password: z.string().describe('Generated, and shown only this once'),
});
export type StaffLogin = z.infer<typeof staffLoginSchema>;

const clientSchema = z
  .object({ id: idSchema, name: z.string(), channel: salesChannelSchema, revoked: z.boolean() })
  .meta({ id: 'ClientApplication' });
export type ClientApplication = z.infer<typeof clientSchema>;

const access = ['operator'] as const;

export const staffApi = defineApi('user', {
  createStaff: {
    method: 'POST',
    path: '/operator/staff',
    access,
    summary: 'Make a staff account',
    body: newStaffSchema,
    status: 201,
    response: staffLoginSchema,
    refusals: ['username_taken'],
  },
  listStaff: {
    method: 'GET',
    path: '/operator/staff',
    access,
    summary: 'Staff accounts, by username',
    query: pagingSchema,
    response: z.object({ staff: z.array(staffSchema), ...pageFields }),
  },
  editStaff: {
    method: 'PATCH',
    path: '/operator/staff/:id',
    access,
    summary: 'Disable or enable a staff account, or change its channel. Its sessions end',
    params: byId,
    body: z.object({ disabled: z.boolean().optional(), channel: salesChannelSchema.optional() }),
    response: staffSchema,
    refusals: ['own_account'],
  },
  resetStaff: {
    method: 'POST',
    path: '/operator/staff/:id/reset',
    access,
    summary: 'Give a staff account a new password and enable it. Its sessions end',
    params: byId,
    response: staffLoginSchema,
  },
  registerClient: {
    method: 'POST',
    path: '/operator/clients',
    access,
    summary: 'Register a client application, whose passengers buy through its sales channel',
    body: z.object({ name: typedText(100), channel: salesChannelSchema }),
    status: 201,
    response: clientSchema.extend({ key: z.string().describe('Shown only this once') }),
  },
  listClients: {
    method: 'GET',
    path: '/operator/clients',
    access,
    summary: 'Client applications',
    response: z.object({ clients: z.array(clientSchema) }),
  },
  revokeClient: {
    method: 'DELETE',
    path: '/operator/clients/:id',
    access,
    summary: "Revoke a client application's key, and end the sessions made with it",
    params: byId,
  },
});
