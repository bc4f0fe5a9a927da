import { useEffect, type ReactNode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { useLocation } from 'wouter';
import { useApi } from '../api/queries.js';
import { LOCALES, useLanguage } from '../language/words.js';
import { Loaded } from '../ui/states.js';
import { Footer } from './footer.js';
import { Header } from './header.js';
import { OperatorContext } from './operator.js';
import { PageBoundary } from './page-boundary.js';
import { Routes } from './routes.js';
import './shell.css';

export function App(): ReactNode {
  const locale = LOCALES[useLanguage()];
  const [path] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
    document.getElementById('content')?.focus({ preventScroll: true });
  }, [path]);
  return (
    <I18nProvider locale={locale}>
      <Loaded query={useApi('getOperator', {})}>
        {(operator) => (
          <OperatorContext value={operator}>
            <Header />
            <main id="content" tabIndex={-1}>
              <PageBoundary key={path.split('/')[1]}>
                <Routes />
              </PageBoundary>
            </main>
            <Footer />
          </OperatorContext>
        )}
      </Loaded>
    </I18nProvider>
  );
}
