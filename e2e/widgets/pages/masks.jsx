import IMask from "imask";
import { OTPInput } from "input-otp";
import { useEffect, useRef } from "react";
import { mount } from "../app.jsx";

function Masked({ label, options, onValue }) {
  const input = useRef(null);
  useEffect(() => {
    const mask = IMask(input.current, options).on("accept", () => onValue(mask.unmaskedValue));
    return () => mask.destroy();
  }, []);
  return <p><label>{label} <input ref={input} /></label></p>;
}

/** One input per digit; each passes the focus on when it is filled. */
function Boxes({ digits, onDigits }) {
  const change = (index) => ({ target }) => {
    const digit = target.value.replace(/\D/g, "").slice(-1);
    onDigits(digits.with(index, digit));
    if (digit) target.nextElementSibling?.focus();
  };
  return (
    <fieldset>
      <legend>Code</legend>
      {digits.map((digit, index) => (
        <input key={index} aria-label={`Digit ${index + 1}`} size={1} maxLength={1} value={digit} onChange={change(index)} />
      ))}
    </fieldset>
  );
}

function Page({ state, set }) {
  return (
    <>
      <Masked label="Phone" options={{ mask: "(000) 000-0000" }} onValue={(phone) => set({ phone })} />
      <Masked label="Card" options={{ mask: "0000 0000 0000 0000", lazy: false }} onValue={(card) => set({ card })} />
      <Masked label="Amount" options={{ mask: Number, thousandsSeparator: ",", radix: "." }} onValue={(amount) => set({ amount })} />
      <Boxes digits={state.digits} onDigits={(digits) => set({ digits })} />
      <OTPInput aria-label="PIN" maxLength={4} value={state.pin} onChange={(pin) => set({ pin })}
        render={({ slots }) => slots.map((slot, index) => <kbd key={index} style={{ padding: 8 }}>{slot.char ?? "·"}</kbd>)} />
    </>
  );
}

mount(Page, { phone: "", card: "", amount: "", digits: Array(6).fill(""), pin: "" });
