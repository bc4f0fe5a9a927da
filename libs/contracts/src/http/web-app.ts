/**
 * The web app sends this with every call, and only then is its session cookie read. A page of
 * another origin can't send it, since the gateway grants no cross-origin request.
 */
export const WEB_APP_HEADER = 'x-railhead-web';
