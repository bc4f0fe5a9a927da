/** The injection token for the name of the service that a provider is part of. */
export const SERVICE_NAME = Symbol('service name');
