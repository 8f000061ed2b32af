// Finds the control that leads to the next page, or loads more of this one.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { visibleFrameIds } from "../dom/frames.js";
import { HINTED, isMarkedAs, looksDisabled } from "../dom/hints.js";
import { revealClosedRoots } from "../dom/inspection.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, holds, withAncestors } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { withRef } from "../model/refs.js";
import { rowOf } from "../model/rows.js";
import { addressOf } from "./marks.js";
import { rowsLastRead } from "./rows.js";

const NEXT_NAME = new RegExp("^(go to |to )?(the )?(" + [
  "next", "older", "weiter", "nächste", "vor", "suivante?", "page suivante", "(página )?siguiente", "successiv[ao]", "pagina successiva", "avanti",
  "volgende", "próxim[ao]", "seguinte", "nästa", "næste", "neste", "seuraava", "następna", "dalej", "další", "далее", "следующая", "次へ", "下一页",
].join("|") + ")( (page|seite|pagina|página|sida|side|strona|posts|entries|results|chapter|\\d+( results)?))?$");
const MORE_NAME = new RegExp("^(" + [
  "(load|show|view|see) (\\d+ )?(more|older|next)( \\p{L}+| \\d+){0,3}", "more( results| items| posts| stories)?", "(mehr|weitere)( \\p{L}+)? (laden|anzeigen)",
  "(voir|afficher|charger) plus( .*)?", "(ver|cargar|mostrar) más( .*)?", "(carica|mostra) (altr[oi]|di più)", "meer (laden|tonen)", "(toon|laad) meer", "(carregar|ver) mais", "visa fler",
].join("|") + ")$", "u");

// With nearRows, it is the way on from the rows last read.
defineOp("read.nextPage", ({ nearRows }) => {
  revealClosedRoots();
  const frames = visibleFrameIds();
  const rows = nearRows ? rowsLastRead() : [];
  const inRows = new Set(rows);
  const layers = nearRows ? [] : modalLayers().filter((layer) => layer.querySelector(HINTED.pager));
  // Asking every span about its ancestors is slow, and needless on a page without a pager.
  const inPager = queryAll(HINTED.pager).length ? `, :is(${HINTED.pager}) :is(li, span)` : "";
  const ways = queryAll(`a, button, input[type=button], input[type=submit], [role=button], [role=link], [onclick]${inPager}`)
    .flatMap((element) => wayOnward(element) ?? [])
    .filter(({ element }) => !closestDrawn(element, (box) => inRows.has(box)) && (!layers.length || layers.some((layer) => holds(layer, element))));
  // "Show more" under each of many texts unfolds that text.
  const loaders = ways.filter((way) => way.loads && !way.paged);
  const fit = ways.filter((way) => !loaders.includes(way) || (loaders.length < 3 && (nearRows || !rowOf(way.element))));
  const last = rows.at(-1);
  const ranked = fit.map((way) => ({ ...way, rank: way.rank - (last ? 3 * hopsBetween(last, way.element) : 0) })).sort((a, b) => b.rank - a.rank);
  const [best] = ranked;
  if (!best) return { frames, url: /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel~=next i]"))?.href };
  const rivals = ranked.filter((way) => way.rank === best.rank && addressOf(way.element) !== addressOf(best.element));
  if (rivals.length && !nearRows) {
    throw new OpError("ambiguous", "and another control both lead onward, to different places", { element: best.element, offers: [best.element, rivals[0].element], lasting: true });
  }
  return { frames, control: withRef(best.element), loads: best.loads, spent: isSpent(best.element) };
});

/** @param {Element} element @returns {{element: Element, rank: number, loads?: boolean, paged?: boolean} | undefined} */
function wayOnward(element) {
  const text = element.textContent ?? "";
  if (text.length > 300) return undefined;
  const raw = squeeze(text || element.getAttribute("value"));
  const names = [raw, element.ariaLabel, element.getAttribute("title"), element.firstElementChild?.getAttribute("alt")]
    .map((name) => (name ? name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim() : ""));
  const declared = /\bnext\b/i.test(element.getAttribute("rel") ?? "");
  const named = names.some((name) => NEXT_NAME.test(name));
  const loads = !declared && !named && names.some((name) => MORE_NAME.test(name));
  const arrow = /^[›>→❯⟩»]$/.test(raw) || (!hasWords(raw) && [element, element.parentElement].some((each) => isMarkedAs(each, "next")));
  const numbered = /^\d+$/.test(raw) && element.matches("a[href], button");
  if (!declared && !named && !loads && !arrow && !numbered) return undefined;
  const paged = element.closest(HINTED.pager) !== null;
  if (!isVisible(element) || element.querySelector("a, button") || (!declared && element.closest(`${HINTED.otherSequence}, [aria-roledescription=carousel], [role=tablist]`)) || sendsAForm(element)) return undefined;
  if (declared || named) return { element, rank: 4 + Number(declared) + Number(paged) };
  if (loads) return isLoader(element, names[0], paged) ? { element, rank: 1, loads, paged } : undefined;
  if (numbered) return followsCurrentPage(element, Number(raw)) ? { element, rank: 3 } : undefined;
  // In many a pager the double arrow leads to the last page.
  return paged && !/last/i.test(names.join()) ? { element, rank: raw === "»" ? 1.5 : 2 } : undefined;
}

/** A bare "More" is as often a menu. @param {Element} element @param {string} name @param {boolean} paged */
function isLoader(element, name, paged) {
  if (element.hasAttribute("aria-haspopup") || element.hasAttribute("aria-expanded")) return false;
  return paged || (!element.closest("nav, header, aside, footer") && (name !== "more" || /[?&/](p|page|offset|after|next)[=/]/.test(addressOf(element) ?? "")));
}

/** A wizard's "Next" sends what was typed, which turning a page must never do. @param {Element} element */
function sendsAForm(element) {
  const { form, type } = /** @type {HTMLButtonElement} */ (element);
  if (!form || type !== "submit" || element.closest(HINTED.pager)) return false;
  return form.method === "post" && [...form.elements].some((field) => !field.matches("button, fieldset, [type=submit], [type=hidden]"));
}

/** @param {Element} link @param {number} number */
function followsCurrentPage(link, number) {
  const item = link.parentElement?.childElementCount === 1 ? link.parentElement : link;
  const before = item.previousElementSibling;
  if (!before || squeeze(before.textContent) !== String(number - 1) || link.closest("td, [role=gridcell]")) return false;
  const isCurrent = [before, ...before.querySelectorAll("*")].some((each) => each.matches("[aria-current]:not([aria-current=false])") || isMarkedAs(each, "currentPage"));
  return isCurrent || ![before, ...before.children].some((each) => each.matches("a[href], button:enabled"));
}

/** Whether a way onward is there only for show, as on the last page. @param {Element} element */
function isSpent(element) {
  const inert = !element.matches(`${CONTROL_SELECTOR}, [onclick]`) && styleOf(element).cursor !== "pointer";
  return inert || [element, element.parentElement].some(looksDisabled) || (addressOf(element) === location.href && !location.hash);
}

/** How far up from a row the box lies that also holds a control. @param {Element} row @param {Element} control */
function hopsBetween(row, control) {
  const around = withAncestors([control]);
  let hops = 0;
  closestDrawn(row, (box) => around.has(box) || !++hops);
  return hops;
}

// Stands for what the page says, to tell whether a press changed that.
defineOp("read.digest", () => {
  const text = `${location.href} ${document.body ? textOf(document.body) : ""} ${[...document.images].map((image) => image.src)}`;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return hash;
});
