import { generateKeyPairSync, randomUUID, sign, verify, type KeyObject } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sumOf, type Payment } from '#contracts';
import { StandIn, type Flaw, type ProviderSide } from '#testkit';

const APP_ID = '2021000000000001';
const SELLER_ID = '2088000000000001';

interface Trade {
  status: string;
  total: string;
  refunds: Map<string, number>;
}

const newKeys = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
const signed = (text: string, key: KeyObject) =>
  sign('sha256', Buffer.from(text), key).toString('base64');
const canonical = (fields: Record<string, string>) =>
  Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`)
    .join('&');

export class AlipayStandIn extends StandIn implements ProviderSide {
  private readonly alipay = newKeys();
  private readonly merchant = newKeys();
  private readonly trades = new Map<string, Trade>();

  /** What the checkout's address asks for, once its signature is checked. */
  requestOf({ checkoutUrl }: Payment) {
    const { sign: signature, ...fields } = Object.fromEntries(new URL(checkoutUrl!).searchParams);
    expect(checkoutUrl).toContain(`${this.url}/gateway.do?`);
    expect(this.isFromMerchant(canonical(fields), signature!)).toBe(true);
    expect(fields).toMatchObject({ app_id: APP_ID, method: 'alipay.trade.page.pay' });
    return { ...fields, ...JSON.parse(fields.biz_content!) };
  }

  async visit(payment: Payment) {
    const { out_trade_no, total_amount: total } = this.requestOf(payment);
    expect(out_trade_no).toMatch(/^\w{1,64}$/);
    if (this.trades.has(out_trade_no)) return;
    this.trades.set(out_trade_no, { status: 'WAIT_BUYER_PAY', total, refunds: new Map() });
  }

  async pay(payment: Payment) {
    await this.visit(payment);
    const trade = this.tradeOf(payment);
    if (trade.status !== 'WAIT_BUYER_PAY') return false;
    trade.status = 'TRADE_SUCCESS';
    return true;
  }

  notification(payment: Payment, flaw?: Flaw) {
    const { out_trade_no, total_amount, subject } = this.requestOf(payment);
    const fields = {
      app_id: APP_ID,
      seller_id: flaw === 'merchant' ? '2088000000000002' : SELLER_ID,
      out_trade_no: flaw === 'payment' ? randomUUID().replaceAll('-', '_') : out_trade_no,
      total_amount: flaw === 'amount' ? '0.01' : total_amount,
      ...(flaw === 'currency' && { trans_currency: 'JPY' }),
      trade_status: 'TRADE_SUCCESS',
      // A percent sign breaks a verifier that decodes twice.
      subject: `${subject} 100%`,
    };
    const { privateKey } = flaw === 'signature' ? this.merchant : this.alipay;
    const form = { ...fields, sign_type: 'RSA2', sign: signed(canonical(fields), privateKey) };
    return {
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(form).toString(),
    };
  }

  async refunded(payment: Payment) {
    return sumOf([...this.tradeOf(payment).refunds.values()], (amount) => amount);
  }

  protected settings() {
    const { privateKey } = this.merchant;
    const publicKey = this.alipay.publicKey.export({ format: 'der', type: 'spki' });
    return {
      RAILHEAD_ALIPAY_URL: this.url,
      RAILHEAD_ALIPAY_APP_ID: APP_ID,
      RAILHEAD_ALIPAY_SELLER_ID: SELLER_ID,
      RAILHEAD_ALIPAY_PRIVATE_KEY: privateKey.export({ format: 'pem', type: 'pkcs8' }).toString(),
      RAILHEAD_ALIPAY_PUBLIC_KEY: publicKey.toString('base64'),
    };
  }

  protected answer({ method, url, headers }: IncomingMessage, body: string) {
    const [, credential, signature = ''] = / (.*),sign=(.*)$/.exec(headers.authorization!) ?? [];
    const outcome = this.isFromMerchant(`${credential}\n${method}\n${url}\n${body}\n`, signature)
      ? this.act(url!.replace('/v3/alipay/trade/', ''), JSON.parse(body))
      : 'invalid-signature';
    if (typeof outcome === 'string') {
      return { status: 400, body: JSON.stringify({ code: outcome, message: outcome }) };
    }
    const [timestamp, nonce, text] = [String(Date.now()), randomUUID(), JSON.stringify(outcome)];
    return {
      status: 200,
      body: text,
      headers: {
        'alipay-timestamp': timestamp,
        'alipay-nonce': nonce,
        'alipay-signature': signed(`${timestamp}\n${nonce}\n${text}\n`, this.alipay.privateKey),
      },
    };
  }

  /** The answer, or the code of the refusal. */
  private act(action: string, { out_trade_no, out_request_no, refund_amount }: any) {
    const trade = this.trades.get(out_trade_no);
    if (!trade) return 'ACQ.TRADE_NOT_EXIST';
    const isRefunded = trade.refunds.has(out_request_no);
    switch (action) {
      case 'query':
        return { out_trade_no, trade_status: trade.status, total_amount: trade.total };
      case 'close':
        if (trade.status !== 'WAIT_BUYER_PAY') return 'ACQ.TRADE_STATUS_ERROR';
        trade.status = 'TRADE_CLOSED';
        return { out_trade_no };
      case 'refund':
        if (trade.status !== 'TRADE_SUCCESS') return 'ACQ.TRADE_STATUS_ERROR';
        trade.refunds.set(out_request_no, Math.round(refund_amount * 100));
        return { fund_change: isRefunded ? 'N' : 'Y' };
      case 'fastpay/refund/query':
        return isRefunded ? { refund_status: 'REFUND_SUCCESS' } : {};
      default:
        return 'invalid-method';
    }
  }

  private tradeOf(payment: Payment) {
    return this.trades.get(this.requestOf(payment).out_trade_no)!;
  }

  private isFromMerchant(text: string, signature: string) {
    const { publicKey } = this.merchant;
    return verify('sha256', Buffer.from(text), publicKey, Buffer.from(signature, 'base64'));
  }
}
