import { h } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { newKey, Problem } from "../common/api.js";
import { submitted, tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { useOperation } from "./actions.js";
import { explain, say } from "./words.js";

/**
 * @typedef {object} Field
 * @property {string} name as the API calls it, so that an error finds its field
 * @property {string} label
 * @property {string} [type] of an input, or textarea
 * @property {string | boolean} [value]
 * @property {Record<string, string>} [choices]
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {boolean} [disabled]
 */

/**
 * Does a form's work, and may return a text that says what was done.
 * @typedef {(values: Record<string, string>, key: string, form: HTMLFormElement) => Promise<string | void>} Save
 */

const TYPING_MILLIS = 300;

const {
  article,
  button,
  dialog,
  div,
  fieldset,
  form,
  h2,
  input,
  label,
  legend,
  option,
  p,
  select,
  small,
  span,
  textarea,
} = tags;

/**
 * The key that it gives to save stays the same until the outcome is known.
 * @param {object} props
 * @param {Record<string, Field[]>} props.groups
 * @param {string} props.submit
 * @param {Save} props.save
 * @param {(values: Record<string, string>, form: HTMLFormElement) => void} [props.onInput]
 * @param {() => void} [props.cancel]
 * @param {boolean} [props.needsButton] keeps Enter in a field from sending a long form before it is complete
 */
export function Form({ groups, submit, save, onInput, cancel, needsButton }) {
  const { busy, problem, run } = useOperation();
  const key = useRef(newKey());
  const element = useRef(/** @type {HTMLFormElement | null} */ (null));
  const labels = new Map(
    Object.values(groups)
      .flat()
      .map((field) => [field.name, field.label]),
  );
  const hasItsField = labels.has(problem?.field ?? "");
  // The API names its own fields: the first word, and any other in camel case.
  const error = (problem && explain(problem))?.replace(/^\w+|\b[a-z]+[A-Z]\w*/g, (name) =>
    labels.has(name) ? `“${labels.get(name)}”` : name,
  );
  useEffect(
    () =>
      /** @type {HTMLElement | null | undefined} */ (element.current?.querySelector("[aria-invalid=true]"))?.focus(),
    [problem],
  );

  /**
   * @param {Record<string, string>} values
   * @param {HTMLFormElement} sent
   */
  async function saveOnce(values, sent) {
    try {
      const result = await save(values, key.current, sent);
      key.current = newKey();
      return result;
    } catch (failure) {
      if (!Problem.from(failure).isWorthRetrying) key.current = newKey();
      throw failure;
    }
  }

  const fieldsOf = (/** @type {Field[]} */ fields) =>
    div(
      { class: "fields" },
      fields.map((field) =>
        h(Input, { key: field.name, field, error: problem?.field === field.name ? error : undefined }),
      ),
    );
  return form(
    {
      ref: element,
      onSubmit: submitted((values, sent) => run(() => saveOnce(values, sent))),
      onKeyDown: (/** @type {KeyboardEvent} */ event) => {
        if (
          needsButton &&
          event.key === "Enter" &&
          !(/** @type {Element} */ (event.target).matches("button, textarea"))
        )
          event.preventDefault();
      },
      onInput: onInput && submitted(onInput),
    },
    Object.entries(groups).map(([title, fields]) =>
      title ? fieldset(null, legend(null, title), fieldsOf(fields)) : fieldsOf(fields),
    ),
    problem && !hasItsField && notice("bad", explain(problem)),
    div(
      { class: "row" },
      button({ type: "submit", "aria-busy": busy }, submit),
      cancel && button({ type: "button", class: "secondary outline", onClick: cancel }, say("Go back")),
    ),
  );
}

/**
 * Fields that filter a list as the operator types.
 * @param {{fields: Field[], onChange: (values: Record<string, string>) => void}} props
 */
export function Filters({ fields, onChange }) {
  const timer = useRef(0);
  const apply = submitted((values) => {
    clearTimeout(timer.current);
    const trimmed = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value.trim()]));
    timer.current = setTimeout(() => onChange(trimmed), TYPING_MILLIS);
  });
  return form(
    { class: "fields", onInput: apply, onSubmit: apply },
    fields.map((field) => h(Input, { key: field.name, field, error: undefined })),
  );
}

/** @param {{field: Field, error: string | undefined}} props */
function Input({ field: { name, label: text, type = "text", value, choices, hint, required, disabled }, error }) {
  const id = useId();
  const note = error ?? hint;
  const common = {
    id,
    name,
    required,
    disabled,
    "aria-invalid": error ? true : undefined,
    "aria-describedby": note ? `${id}-note` : undefined,
  };
  const noted = note && small({ id: `${id}-note`, class: error ? "wrong" : "muted" }, note);
  if (type === "checkbox")
    return div(null, label(null, input({ ...common, type, defaultChecked: value === true }), text), noted);
  const control = choices
    ? select(
        common,
        Object.entries(choices).map(([choice, words]) =>
          option({ value: choice, defaultSelected: choice === value }, words),
        ),
      )
    : type === "textarea"
      ? textarea({ ...common, defaultValue: value })
      : input({
          ...common,
          type,
          defaultValue: value,
          step: type === "datetime-local" ? 1 : undefined,
          autoComplete: "off",
        });
  return div(null, label({ for: id }, text), control, noted);
}

/**
 * A button that asks before it acts.
 * @param {{text: string, question: string, fields?: Field[], save: Save}} props
 */
export function Confirm({ text, question, fields = [], save }) {
  const [isOpen, setOpen] = useState(false);
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const close = () => element.current?.close();
  useEffect(() => element.current?.showModal(), [isOpen]);
  return span(
    null,
    button({ class: "outline", onClick: () => setOpen(true) }, text),
    isOpen &&
      dialog(
        { ref: element, "aria-label": text, onClose: () => setOpen(false) },
        article(
          null,
          h2(null, text),
          p(null, question),
          h(Form, {
            groups: { "": fields },
            submit: text,
            cancel: close,
            async save(values, key, sent) {
              const result = await save(values, key, sent);
              close();
              return result;
            },
          }),
        ),
      ),
  );
}
