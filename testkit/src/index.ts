export { bundleProgram } from './bundle.js';
export { launchChromium } from './chromium.js';
export { StandIn, type Flaw, type Notification, type ProviderSide } from './stand-in.js';
export { StripeStandIn } from './stripe.js';
export { TestClock } from './test-clock.js';
