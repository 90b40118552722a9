// Turns the browser's keys and typed text into the program's input (app/web/page_input.cpp).

const kNamedKeys = /^(Arrow.*|Home|End|Page(Up|Down)|Enter|Escape|Tab|Backspace|Delete|F([2-57-9]|1[01]))$/;
// With Ctrl, these are for the browser's tabs, address, zoom and tools. Ctrl+V arrives as a paste.
const kBrowsersKeys = /^([ltwrpvqij0-9=+-]|Tab|Page(Up|Down)|F[45])$/;
/** @type {Record<string, string>} */
const kSignsByPlace = {
  Space: " ",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Backquote: "`",
};

/**
 * The letter or sign on the key. Where that is not Latin, and in the row of digits, it is a US keyboard's.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  if (kNamedKeys.test(key)) return key;
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit") || (code.startsWith("Key") && !/^[ -~]$/.test(key)))
    return code.slice(-1).toLowerCase();
  return /^[ -~]$/.test(key) && !shiftKey ? key : (kSignsByPlace[code] ?? "");
}

/**
 * @param {KeyboardEvent} event
 * @param {(fields: object) => void} send
 */
export function takeKey(event, send) {
  const { key, shiftKey: shift, repeat } = event;
  if (key === "Shift") return send({ type: "shift", shift });
  const isThirdLevel = event.getModifierState("AltGraph") || (event.altKey && event.ctrlKey);
  const control = (event.ctrlKey || event.metaKey) && !isThirdLevel;
  const name = nameOf(event);
  const types = [...key].length === 1;
  if (event.isComposing || (!types && !kNamedKeys.test(key))) return;
  if (control ? kBrowsersKeys.test(name) : event.altKey && !isThirdLevel && /^[a-z]+$/i.test(key)) return;
  event.preventDefault();
  send({ type: "key", name, text: types && !control ? key : "", shift, control, repeat });
}

/**
 * Input methods and keyboards on the screen write into the field, and send no keys that we can use.
 * @param {HTMLTextAreaElement} field
 * @param {(fields: object) => void} send
 */
export function listenToText(field, send) {
  const kKept = " "; // So that there is always something for Backspace to delete.
  const reset = () => {
    field.value = kKept;
    field.setSelectionRange(1, 1);
  };
  const take = () => {
    if (field.value === "") send({ type: "key", name: "Backspace" });
    for (const text of field.value.slice(kKept.length))
      send(text === "\n" ? { type: "key", name: "Enter" } : { type: "key", name: "", text });
    reset();
  };
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || take());
  field.addEventListener("compositionend", take);
  field.addEventListener("focus", reset);
  reset();
}
