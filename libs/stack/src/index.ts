export { freePort } from './processes/free-port.js';
export { startProcess, type RunningProcess } from './processes/running-process.js';
export { findOrInstall } from './programs/conda.js';
export { provision } from './servers/provision.js';
export { keptPassword } from './servers/server-home.js';
export { startServers, type Servers } from './servers/start-servers.js';
export { planAddresses, type GatewayAddress } from './addresses.js';
export { DataFolder, type Purpose, type Variables } from './data-folder.js';
export { startStack, type Stack, type StackOptions } from './start-stack.js';
