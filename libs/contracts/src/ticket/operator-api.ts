import { defineApi } from '../http/endpoint.js';
import { operatorSettingsSchema } from '../operator/settings.js';

export const operatorApi = defineApi('ticket', {
  getOperator: {
    method: 'GET',
    path: '/operator',
    access: 'public',
    summary: 'The operator, its currency, its classes and its sales rules',
    response: operatorSettingsSchema,
  },
});
