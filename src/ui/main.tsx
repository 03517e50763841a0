import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { startLab } from './lab';
import { usePage } from './page-state';
import { firstScenario } from './systems';
import './styles/index.css';

startLab(firstScenario(usePage.getState().system));

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
