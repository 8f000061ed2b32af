// What an exported test may need besides Playwright. A test gets a copy of each function that it uses.
/* global process */
import { devices, expect } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Frame} Frame */
/** @typedef {import("@playwright/test").Locator} Locator */

/**
 * Notes what fails a playbook's step: an error page, a refused or lost write, and a dialog that nobody expected.
 * @param {import("@playwright/test").BrowserContext} context
 */
export function watchSite(context) {
  const problems = [];
  const pending = new Set();
  let step = {};
  let writes = 0;
  const siteOf = (url) => URL.parse(url)?.hostname.split(".").slice(-2).join(".");
  const isPage = (request) => request.isNavigationRequest() && !request.frame().parentFrame();
  const isWrite = (request) => !["GET", "HEAD", "OPTIONS"].includes(request.method()) && request.resourceType() !== "ping" &&
    (request.isNavigationRequest() || siteOf(request.url()) === siteOf(request.frame().url()) || "authorization" in request.headers());
  context.on("request", async (request) => {
    // The first request of a popup, and one of a service worker, have no frame.
    try { request.frame(); } catch { return; }
    const [write, { statuses = [] }] = [isWrite(request), step];
    if (!write && !isPage(request)) return;
    if (write) writes++;
    const answer = request.response().catch(() => null);
    pending.add(answer);
    const status = (await answer)?.status() ?? 0;
    const failed = status ? status >= 400 : write && request.failure()?.errorText !== "net::ERR_ABORTED";
    if (failed && !statuses.includes(status)) problems.push(`${request.method()} ${request.url()} got ${status || "no answer"}`);
    pending.delete(answer);
  });
  context.on("dialog", (dialog) => {
    if (step.dialog === "dismiss") return dialog.dismiss();
    if (step.dialog || dialog.type() === "alert") return dialog.accept(step.text);
    problems.push(`an unexpected dialog asked: ${dialog.message()}`);
    return dialog.dismiss();
  });
  const settle = async () => {
    // A page that has answered has also reported the requests of its last action.
    await Promise.allSettled(context.pages().map((page) => page.evaluate(() => new Promise((resume) => setTimeout(resume)))));
    await expect.poll(() => pending.size, { message: "requests without an answer", timeout: 30_000, intervals: [10] }).toBe(0);
    expect(problems.splice(0)).toEqual([]);
  };
  /** Runs a step with what it expects of the site. */
  const expecting = async (expected, action) => {
    await settle();
    const before = writes;
    step = expected;
    try {
      await action();
      if (expected.write) await expect.poll(() => writes, { message: "the step sends a write", intervals: [10] }).toBeGreaterThan(before);
      await settle();
    } finally {
      step = {};
    }
  };
  return { settle, expecting };
}

/** Fails the test, even inside an optional step. @param {string} what */
export function notConverted(what) {
  expect.soft(what, "a step of the playbook is missing from this test").toBe("");
  throw new Error(what);
}

/** @param {string} name */
export function fromEnv(name) {
  if (process.env[name] === undefined) throw new Error(`set the environment variable ${name}`);
  return process.env[name];
}

/** @param {unknown} value */
export function asText(value) {
  if (value === undefined) throw new Error("a variable has no value, or lacks that key");
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

/** @param {unknown} value */
export function isTrue(value) {
  return value !== undefined && !/^(|false|no|n|off|unchecked|null|\[\]|\{\}|-?0([.,]0*)?)$/i.test(asText(value).trim());
}

/** @param {unknown} value */
export function asList(value) {
  const list = typeof value === "string" ? JSON.parse(value) : value;
  if (!Array.isArray(list)) throw new Error("for_each needs a list");
  return list;
}

/** @param {string} base @param {string} url */
export function under(base, url) {
  if (!base || /^[a-z][\w+.-]*:/i.test(url)) return url;
  return /^(\/\/|[?#]|$)/.test(url) ? new URL(url, base).href : `${base.replace(/\/$/, "")}/${url.replace(/^\//, "")}`;
}

/** A value as one part of a URL. @param {string} value */
export function inURL(value) {
  if (/^\.\.?$/.test(value)) throw new Error("a value of only dots would lead to another path");
  return encodeURIComponent(value);
}

/** A value as a part of a CSS name or string. @param {string} value */
export function inCSS(value) {
  return value.replace(/[^\p{L}\p{N}_-]/gu, (character) => `\\${character.codePointAt(0).toString(16).padStart(6, "0")}`);
}

/** A value as one name in a path. @param {string} value */
export function inPath(value) {
  if (value === "..") throw new Error("a value of only dots would lead to another folder");
  return value.replace(/[/\\\p{Cc}]/gu, "_");
}

/** Tests whether a URL contains a pattern. One with a * must reach to the end of the path. @param {string} pattern */
export function urlLike(pattern) {
  const pieces = pattern.split("*").map((piece) => piece.replace(/[^\w\s]/g, "\\$&"));
  const expression = new RegExp(pieces.join(".*") + (pieces.length > 1 ? "([?#].*)?$" : ""));
  const decoded = (url) => url.replaceAll("+", " ").replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`k=${bytes}`).get("k"));
  return (url) => expression.test(String(url)) || expression.test(decoded(String(url)));
}

/** Runs a playbook's script in the page, and gives its last value or what it returns. @param {Page | Frame} page @param {string} script */
export function run(page, script, vars = {}, args = {}) {
  return page.evaluate(([source, ...values]) => {
    const AsyncFunction = (async () => {}).constructor;
    const compile = (body) => { try { return new AsyncFunction("vars", "args", body); } catch { return undefined; } };
    const isBody = /\b(return|await)\b/.test(source);
    return (compile(`return (${source.replace(/;\s*$/, "")}\n)`) ?? compile(isBody ? source : `return eval(${JSON.stringify(source)})`))(...values);
  }, [script, vars, args]);
}

/** Whether a check passes. @param {() => Promise<unknown>} check */
export function holds(check) {
  return check().then(() => true, (error) => (error.matcherResult ? false : Promise.reject(error)));
}

/** @param {number} retries @param {() => Promise<unknown>} step */
export async function retrying(retries, step) {
  for (let pause = 100; retries-- > 0; pause *= 2) {
    if (await step().then(() => true, () => false)) return;
    await new Promise((resume) => setTimeout(resume, Math.min(pause, 5000)));
  }
  await step();
}

/** Gives the tabs that open, one for each call. @param {import("@playwright/test").BrowserContext} context */
export function watchPopups(context) {
  const opened = [];
  context.on("page", async (page) => (await page.opener()) && opened.push(page));
  return async () => {
    await expect.poll(() => opened.length, { message: "a new tab opens" }).toBeGreaterThan(0);
    return opened.splice(0).at(-1);
  };
}

/** The frame whose URL or title contains a text, or that is at a place such as nth=0. @param {Page} page @param {string} name */
export async function frameOf(page, name) {
  let frame = page.mainFrame();
  for (const part of name.split(" >> ")) {
    const [, place] = /^nth=(\d+)$/.exec(part) ?? [];
    const outer = frame;
    await expect(async () => {
      const inner = page.frames().slice(1);
      const texts = await Promise.all(inner.map(async (each) => `${each.url()}\n${await each.title()}`.toLowerCase()));
      const found = place ? outer.childFrames().slice(place, Number(place) + 1) : inner.filter((_, i) => texts[i].includes(part.toLowerCase()));
      expect(found.length, `frames that match ${part}`).toBe(1);
      [frame] = found;
    }).toPass({ timeout: 5000 });
  }
  return frame;
}

/** Repeats a check until it passes. Unlike toPass, it cuts no try short. @param {() => Promise<unknown>} check */
export async function eventually(check, { timeout = 5000 } = {}) {
  for (const end = Date.now() + timeout; ; await new Promise((resume) => setTimeout(resume, 20))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() >= end) throw error;
    }
  }
}

/**
 * The first of these that has a visible match, once one has. Failing that, the step is left to fail on the first.
 * @param {Locator[]} choices
 */
export function firstOf(choices, timeout) {
  return eventually(async () => {
    for (const choice of choices) if (await choice.filter({ visible: true }).count()) return choice;
    throw new Error("nothing matches");
  }, { timeout }).catch(() => choices[0]);
}

/** Matches a whole label or text, in any letter case. @param {string} text */
export function whole(text) {
  return new RegExp(`^\\s*${text.trim().replace(/[.*+?^${}()|[\]\\/]/g, "\\$&").replace(/\s+/g, "\\s+")}[\\s:*]*$`, "i");
}

/** As text= in a playbook: what says just that comes before what says more. @param {Page | Frame | Locator} scope @param {string} text */
export function byText(scope, text, { timeout } = {}) {
  return firstOf([scope.getByText(whole(text)), scope.getByText(text)], timeout);
}

/** As label= in a playbook, which also goes by a placeholder and by the text beside a field. @param {Page | Frame | Locator} scope @param {string} text */
export function byLabel(scope, text, { exact, timeout } = {}) {
  const words = "normalize-space(translate(., ':*\u00a0', '   '))";
  const quoted = `concat("${text.replace(/^~|[:*]/g, " ").trim().replaceAll('"', `", '"', "`)}", "")`;
  const beside = (side) => `${side}::text()[${words}][1][${words} = ${quoted}]`;
  const box = "(@type = 'checkbox' or @type = 'radio')";
  const untied = `xpath=.//*[self::input or self::select or self::textarea][(${box} and ${beside("following")}) or (not${box} and ${beside("preceding")})]`;
  const by = (name) => [scope.getByLabel(name), scope.getByPlaceholder(name)];
  return firstOf([...by(whole(text)), scope.locator(untied), ...(exact ? [] : by(text))], timeout);
}

/** The text that a person sees, with that of shadow roots and visible frames. @param {Page | Frame} page */
export async function shownText(page) {
  const frame = page.mainFrame?.() ?? page;
  const texts = [await frame.evaluate(() => {
    const read = (node, isVisible) => {
      if (!(node instanceof Element)) return node instanceof Text && isVisible ? node.data : "";
      const { display, visibility } = getComputedStyle(node);
      if (node.matches("iframe, noscript, textarea") || (display !== "contents" && !node.checkVisibility())) return "";
      if (node.matches("select, input[type=submit], input[type=button], br")) return ` ${node.selectedOptions?.[0]?.label ?? node.value ?? ""} `;
      const children = node.assignedNodes?.().length ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
      const text = [...children].map((child) => read(child, visibility === "visible")).join("");
      return /^(inline|contents)$/.test(display) ? text : ` ${text} `;
    };
    return read(document.documentElement, true).replace(/\s+/g, " ").trim();
  })];
  for (const inner of frame.childFrames()) if (await (await inner.frameElement()).isVisible()) texts.push(await shownText(inner));
  return texts.join("\n");
}

/** Text in one letter case, with plain spaces, quotes and dashes. @param {string} text */
export function fold(text) {
  return text.normalize("NFC").replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐-―]/g, "-").toLowerCase();
}

/** Requires a page to show a text, or not to. getByText would miss one that runs through a shadow root. @param {Page | Frame} page @param {string | RegExp} text */
export function expectText(page, text, { not, timeout } = {}) {
  return eventually(async () => {
    const shown = await shownText(page);
    expect(text instanceof RegExp ? text.test(shown) : fold(shown).includes(fold(text).trim()), `the page shows ${text}`).toBe(!not);
  }, { timeout });
}

/** Sets a field of any kind. @param {Locator} field @param {string[]} values */
export async function setField(field, ...values) {
  const kind = await field.evaluate((element) => element.type ?? element.role);
  if (/^select-/.test(kind)) await field.selectOption(values);
  else if (/^(checkbox|radio|switch)$/.test(kind)) await field.setChecked(isTrue(values[0]));
  else await field.fill(values[0]);
}

/** Chooses in a select, or in a list that opens on a click. @param {Locator} field @param {string[]} values */
export async function choose(field, ...values) {
  if (await field.evaluate((element) => element.localName === "select")) return field.selectOption(values);
  for (const name of values) {
    await field.click();
    await field.page().frameLocator().getByRole("option", { name, exact: true }).click();
  }
  return values;
}

/** Gives files to an input, or to a button that asks for them. @param {Locator} target @param {string[]} files */
export async function upload(target, files) {
  if (await target.evaluate((element) => (element.control ?? element).type === "file")) return target.setInputFiles(files);
  const [chooser] = await Promise.all([target.page().waitForEvent("filechooser"), target.click()]);
  return chooser.setFiles(files);
}

/** Saves what a click downloads, and gives the file's path. @param {Locator} target @param {string} [path] */
export async function download(target, path) {
  const [file] = await Promise.all([target.page().waitForEvent("download", { timeout: 30_000 }), target.click()]);
  const saved = !path || path.endsWith("/") ? (path ?? "") + file.suggestedFilename() : path;
  await file.saveAs(saved);
  return saved;
}

/** Makes a request with the page's cookies, and gives its body. @param {Page} page @param {string} url @param {number[]} statuses */
export async function request(page, url, options, statuses) {
  const response = await page.request.fetch(new URL(url, page.url()).href, options);
  expect(statuses.length ? statuses.includes(response.status()) : response.status() < 400, `${url} answered ${response.status()}`).toBe(true);
  return response.json().catch(() => response.text());
}

/** Requires a way to log out, by its address or its English words. @param {Page} page */
export async function expectLoggedIn(page) {
  const words = ["logout", "log-out", "log_out", "signout", "sign-out", "sign_out"];
  const byAddress = page.locator(words.flatMap((word) => ["href", "action", "data-url"].map((name) => `[${name}*="${word}" i]`)).join());
  await expect(byAddress.or(page.getByText(/^\s*(log|sign) ?(out|off)\s*$/i)).first()).toBeAttached();
  return { offers_logout: true };
}

/** The settings of a phone or tablet, for whichever browser runs the test. @param {string} name */
export function device(name) {
  if (!devices[name]) throw new Error(`Playwright has no device ${name}`);
  return Object.fromEntries(Object.entries(devices[name]).filter(([key]) => key !== "defaultBrowserType"));
}
