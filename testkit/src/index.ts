export { bundleProgram } from './bundle.js';
export { launchChromium } from './chromium.js';
export { QUICK_WASM, startCommand, startStandalone, type Site } from './command.js';
export { StandIn, type Flaw, type Notification, type ProviderSide } from './stand-in.js';
export { StripeStandIn } from './stripe.js';
export { TestClock } from './test-clock.js';
