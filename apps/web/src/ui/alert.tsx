import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { info: Info, success: CircleCheck, warning: CircleAlert, danger: CircleAlert };

interface AlertProps {
  tone?: keyof typeof ICONS;
  title: string;
  lang?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Alert({ tone = 'info', title, lang, action, children }: AlertProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`alert ${tone}`} lang={lang} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon />
      <div>
        <strong>{title}</strong>
        {children}
      </div>
      {action}
    </div>
  );
}
