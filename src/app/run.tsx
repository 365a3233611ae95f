import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { setHost, type Host } from './host.ts';
import { start } from './plans/start.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/notices.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/picture.css';
import './styles/editor.css';
import './styles/key-layout.css';
import './styles/decode.css';
import './styles/cells.css';
import './styles/design.css';
import './styles/plans.css';
import './styles/scans.css';

export async function run(host: Host): Promise<void> {
  setHost(host);
  await start();
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
