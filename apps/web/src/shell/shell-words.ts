import { defineWords } from '../language/words.js';

export const useShellWords = defineWords({
  en: {
    skip: 'Skip to the content',
    menu: 'Main',
    search: 'Trains',
    trips: 'My trips',
    notices: 'Notices',
    account: 'Account',
    staff: 'Staff',
    terms: 'Conditions of carriage',
    api: 'API',
    offline: 'You are offline. What you see may be out of date.',
  },
  zh: {
    skip: '跳到正文',
    menu: '主导航',
    search: '车票',
    trips: '我的行程',
    notices: '通知',
    account: '账户',
    staff: '工作台',
    terms: '运输条款',
    api: '开放接口',
    offline: '网络已断开，页面内容可能不是最新的。',
  },
});
