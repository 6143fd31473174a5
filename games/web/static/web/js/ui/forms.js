import { createContext } from "preact";
import { useContext, useEffect, useId, useRef } from "preact/hooks";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Alert } from "./feedback.js";

const Errors = createContext({});

/** Calls `onSubmit` with the values by name. A field that is named as the API names it shows its own errors. */
export function Form({ onSubmit, submit, done, look = "primary", children }) {
  const id = useId();
  const sent = useRef();
  const next = useRef();
  const action = useAction((values, form) => onSubmit((sent.current = values), form));
  // A form that stays to say it is `done` can be edited and saved again while the first save is on its way.
  useEffect(() => {
    if (action.busy || !next.current) return;
    action.run(...next.current);
    next.current = null;
  }, [action.busy]);
  const fields = () => [...(document.getElementById(id)?.querySelectorAll("[data-field][name]") ?? [])];
  const named = action.error && fields().map(({ name }) => name);
  useEffect(() => {
    // The field may be off the screen, or folded away.
    const wrong = fields().filter(({ name }) => action.error?.errors?.[name]);
    for (const field of wrong) field.closest("details")?.setAttribute("open", "");
    wrong[0]?.focus();
  }, [action.error]);
  const handle = (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const values = Object.fromEntries(new FormData(form));
    if (!action.busy) action.run(values, form);
    else if (done) next.current = JSON.stringify(values) === JSON.stringify(sent.current) ? null : [values, form];
  };
  return html`
    <form id=${id} class="stack" onSubmit=${handle}>
      <${Errors.Provider} value=${action.error?.errors ?? {}}>${children}<//>
      <${Alert} error=${action.error} shownElsewhere=${named} />
      <div class="row">
        <button class="button ${look}" aria-busy=${action.busy}>${submit}</button>
        <span class="success" role="status">${action.done && done}</span>
      </div>
    </form>
  `;
}

/** A labelled input; or a select, if given `options` as [value, label] pairs. */
export function Field({ label, hint, options, ...input }) {
  const id = useId();
  const errors = useContext(Errors)[input.name];
  const shared = { id, "data-field": "", "aria-describedby": `${id}-notes`, "aria-invalid": errors ? true : null, ...input };
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      ${
        options
          ? html`<select ...${shared}>
              ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
            </select>`
          : html`<input ...${shared} />`
      }
      <div id="${id}-notes">
        ${hint && html`<p class="hint">${hint}</p>`}
        ${errors && html`<p class="field-error" role="alert">${errors.join(" ")}</p>`}
      </div>
    </div>
  `;
}

/** A select among values of any type. */
export function Select({ values, value, words, onChange, ...field }) {
  const options = values.map((each, index) => [index, words(each)]);
  const change = ({ target }) => onChange(values[target.value]);
  return html`<${Field} options=${options} value=${values.indexOf(value)} onChange=${change} ...${field} />`;
}

export function Switch({ label, hint, checked, onChange }) {
  return html`
    <label class="switch">
      <input type="checkbox" role="switch" checked=${!!checked} onChange=${({ target }) => onChange(target.checked)} />
      <span>${label} ${hint && html`<small>${hint}</small>`}</span>
    </label>
  `;
}

/** Radio buttons as tiles. Each value's words are under `<words>.<value>` and `<words>.<value>.hint`. */
export function Tiles({ legend, words, values, value, onChange }) {
  const name = useId();
  return html`
    <fieldset>
      <legend>${legend}</legend>
      <div class="tiles">
        ${values.map(
          (each) => html`
            <label class="tile">
              <input type="radio" name=${name} checked=${each === value} onChange=${() => onChange(each)} />
              <span><strong>${t(`${words}.${each}`)}</strong> <small>${t(`${words}.${each}.hint`)}</small></span>
            </label>
          `,
        )}
      </div>
    </fieldset>
  `;
}

/** Fields that most people leave as they are. */
export function Fold({ title, children }) {
  return html`
    <details>
      <summary>${title}</summary>
      <div class="field-grid">${children}</div>
    </details>
  `;
}

export function NameField(input) {
  return html`<${Field} name="display_name" label=${t("account.your_name")} autocomplete="nickname" ...${input} />`;
}

export function PasswordField({ label = t("account.password"), name = "password", fresh }) {
  const hint = fresh && t("account.password_hint");
  const autocomplete = fresh ? "new-password" : "current-password";
  return html`<${Field} type="password" required ...${{ label, name, hint, autocomplete }} />`;
}
