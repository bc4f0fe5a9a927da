export { writeNationalNetwork, type NetworkFiles } from './write-network.js';
