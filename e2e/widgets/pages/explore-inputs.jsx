import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";
import { ar, de, enUS, fr, he, ja, ru, th } from "date-fns/locale";
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import "flatpickr/dist/l10n/index.js";
import IMask from "imask";
import { OTPInput } from "input-otp";
import ReactDatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { toDayjs, toISO } from "../dayjs-locales.js";
import { language, locale } from "../explorer-app.js";
import { explore, imperative, labelled } from "../explorer.jsx";

const tagify = (settings) => imperative(labelled("<input>"), (box, { changed, options }) => {
  const tags = new Tagify(box.querySelector("input"), settings(options)).on("change", changed);
  return { get: () => tags.value.map(({ value }) => value), put: (names) => tags.loadOriginalValues(names) };
});

const masked = (options, property) => imperative(labelled("<input>"), (box, { changed }) => {
  const mask = IMask(box.querySelector("input"), options).on("accept", changed);
  return { get: () => mask[property], put: (value) => (mask[property] = value) };
});

const separator = (type) => new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(12345.6).find((part) => part.type === type).value;
const picker = (c) => ({ locale: { ar, de, en: enUS, fr, he, ja, ru, th }[language], selected: toDayjs(c.value)?.toDate(), onChange: (date) => c.set(toISO(date)) });

explore({
  tagify: ["tags", tagify(() => ({}))],
  tagifyList: ["additions", tagify((whitelist) => ({ whitelist, enforceWhitelist: true, dropdown: { enabled: 0 } }))],
  mask: ["digits", masked({ mask: "00-00-00", lazy: false }, "unmaskedValue")],
  amount: ["number", masked({ mask: Number, thousandsSeparator: separator("group"), radix: separator("decimal") }, "typedValue")],
  otp: ["digits", (c) => (
    <OTPInput aria-label={c.label} maxLength={6} value={c.value} onChange={c.set}
      render={({ slots }) => slots.map((slot, index) => <kbd key={index} style={{ padding: 8 }}>{slot.char ?? "·"}</kbd>)} />
  )],
  flatpickr: ["calendar", imperative(labelled("<input>"), (box, { changed }) => {
    const calendar = flatpickr(box.querySelector("input"), { locale: language, dateFormat: "j F Y", onChange: changed });
    return { get: () => toISO(calendar.selectedDates[0]), put: (value) => calendar.setDate(toDayjs(value)?.toDate()) };
  })],
  reactDatePicker: ["calendar", (c) => <><label htmlFor={c.id}>{c.label}</label> <ReactDatePicker id={c.id} dateFormat="P" {...picker(c)} /></>],
});
