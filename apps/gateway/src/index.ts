export { TRANSLATIONS } from './index12306/index12306-routes.js';
export { startGateway } from './start-gateway.js';
