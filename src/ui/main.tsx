import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { IS_EMBEDDED } from './embedding/frame';
import { hasSavedWork } from './keep/pointers';
import { startLab, useView } from './lab';
import { openLesson } from './lessons/LessonsButton';
import { PARAMETERS, usePage } from './page-state';
import { firstScenario } from './systems';
import './styles/index.css';

const IDLE_MS = 3000;

const root = createRoot(document.getElementById('root')!);
const render = (): void =>
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
const loadKeeper = () => import('./keep/start');

startLab(firstScenario(usePage.getState().system));

const lesson = PARAMETERS.get('lesson');

if (IS_EMBEDDED || location.hash || lesson || hasSavedWork()) {
  // Nothing is drawn before the work is there, so that nothing typed can be replaced by it.
  void loadKeeper()
    .then(({ restore }) => restore())
    .then(() => (lesson ? openLesson(lesson, Number(PARAMETERS.get('step'))) : undefined))
    .finally(render);
} else {
  // A first visit has nothing to keep until the user does something.
  render();
  const { steps } = firstScenario(usePage.getState().system);
  const stop = useView.subscribe(({ status }) => {
    if (status.steps <= steps.length) return;
    stop();
    void loadKeeper();
  });
  addEventListener('input', loadKeeper, { once: true });
  setTimeout(loadKeeper, IDLE_MS);
}

addEventListener('hashchange', () => void loadKeeper().then(({ openAddress }) => openAddress()));
