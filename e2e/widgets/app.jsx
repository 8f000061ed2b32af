import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** Renders Page before the load event, giving it the state that window.state() reports and a setter. */
export function mount(Page, initial) {
  function App() {
    const [state, setState] = useState(initial);
    window.state = () => state;
    return <Page state={state} set={(change) => setState((old) => ({ ...old, ...change }))} />;
  }
  flushSync(() => createRoot(document.getElementById("app")).render(<App />));
}
