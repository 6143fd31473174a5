import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { ActionButton } from "./feedback.js";

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus in it and gives it back. */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const closeOnBackdrop = ({ target }) => target === dialog.current && onClose();
  return html`
    <dialog ref=${dialog} aria-labelledby=${id} onCancel=${onClose} onClick=${closeOnBackdrop}>
      <div class="stack">
        <h2 id=${id}>${title}</h2>
        ${children}
        <button type="button" class="button quiet" onClick=${onClose}>${t("common.cancel")}</button>
      </div>
    </dialog>
  `;
}

/** A button for what cannot be undone: it asks first. */
export function ConfirmButton({ label, question, act }) {
  const [asking, setAsking] = useState(false);
  const confirm = async () => {
    await act();
    setAsking(false);
  };
  return html`
    <button type="button" class="button danger" onClick=${() => setAsking(true)}>${label}</button>
    ${
      asking &&
      html`
        <${Dialog} title=${label} onClose=${() => setAsking(false)}>
          <p tabindex="-1" autofocus>${question}</p>
          <${ActionButton} look="danger" act=${confirm}>${label}<//>
        <//>
      `
    }
  `;
}
