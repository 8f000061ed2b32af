import "../jquery-global.js";
import $ from "jquery";
import "jquery-ui/dist/jquery-ui.js";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import "jquery-ui/ui/i18n/datepicker-ar.js";
import "jquery-ui/ui/i18n/datepicker-de.js";
import "jquery-ui/ui/i18n/datepicker-fr.js";
import "jquery-ui/ui/i18n/datepicker-he.js";
import "jquery-ui/ui/i18n/datepicker-ja.js";
import "jquery-ui/ui/i18n/datepicker-ru.js";
import "jquery-ui/ui/i18n/datepicker-th.js";
import { toDayjs, toISO } from "../dayjs-locales.js";
import { language } from "../explorer-app.js";
import { each, explore, imperative, labelled } from "../explorer.jsx";

$.datepicker.setDefaults($.datepicker.regional[language] ?? $.datepicker.regional[""]);

const datepicker = (options) => imperative(labelled("<input>"), (box, { changed }) => {
  const field = $("input", box).datepicker(options).on("change", changed);
  return { get: () => toISO(field.datepicker("getDate")), put: (value) => field.datepicker("setDate", toDayjs(value)?.toDate()) };
});

explore({
  spinner: ["number", imperative(labelled("<input>"), (box, { changed }) => {
    const field = $("input", box).spinner({ step: 0.01, change: changed });
    return { get: () => field.spinner("value"), put: (value) => field.spinner("value", value) };
  })],
  selectmenu: ["choice", imperative((c) => labelled(`<select>${each(c.options, (name) => `<option>${name}</option>`)}</select>`)(c), (box, { changed }) => {
    const field = $("select", box).selectmenu({ change: changed });
    field.selectmenu("menuWidget").css("max-height", 240);
    return { get: () => field.val(), put: (value) => field.val(value).selectmenu("refresh") };
  })],
  autocomplete: ["choice", imperative(labelled("<input>"), (box, { changed, options }) => {
    let chosen = "";
    const select = (_, { item }) => {
      chosen = item.value;
      changed();
    };
    const field = $("input", box).autocomplete({ source: options, select });
    return { get: () => chosen, put: (value) => field.val((chosen = value)) };
  })],
  checkbox: ["toggle", imperative(({ id, label }) => `<label for="${id}">${label}</label><input type="checkbox" id="${id}">`, (box, { changed }) => {
    const field = $("input", box).checkboxradio().on("change", changed);
    return { get: () => field.prop("checked"), put: (value) => field.prop("checked", value).checkboxradio("refresh") };
  })],
  radios: ["radio", imperative(({ id, label, options }) => `<fieldset><legend>${label}</legend>
    ${each(options, (name) => `<label>${name}<input type="radio" name="${id}" value="${name}"></label>`)}</fieldset>`, (box, { changed }) => {
    const fields = $("input", box).checkboxradio().on("change", changed);
    return { get: () => fields.filter(":checked").val(), put: (value) => fields.val([value]).checkboxradio("refresh") };
  })],
  datepicker: ["calendar", datepicker({})],
  datepickerWithMenus: ["calendar", datepicker({ changeMonth: true, changeYear: true, showOtherMonths: true })],
  tabs: ["tabs", imperative(({ options }) => `<ul>${each(options, (name, index) => `<li><a href="#panel${index}">${name}</a>`)}</ul>
    ${each(options, (_, index) => `<div id="panel${index}">${index}</div>`)}`, (box, { changed, options }) => {
    const tabs = $(box).tabs({ activate: changed });
    return { get: () => options[tabs.tabs("option", "active")], put: (value) => tabs.tabs("option", "active", options.indexOf(value)) };
  })],
  sortable: ["order", imperative(({ options }) => each(options, (name) => `<div class="ui-state-default" style="padding: 8px">${name}</div>`), (box, { changed }) => {
    $(box).sortable({ stop: changed });
    const cards = () => [...box.children];
    return { get: () => cards().map((card) => card.textContent), put: (names) => box.append(...names.map((name) => cards().find((card) => card.textContent === name))) };
  })],
});
