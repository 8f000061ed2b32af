/**
 * Looks for what says whether the visitor is logged in.
 * @returns {string} the JSON of Go's Signs
 */
(function signs() {
  const signInWords = /^((log|sign)[ -]?(in|on)\b|anmelden|einloggen|se connecter|connexion|iniciar sesi|entrar|accedi|inloggen|войти|登录|ログイン|로그인)/i;
  const signOutWords = /\b(log|sign)[ _-]?(out|off)\b|abmelden|ausloggen|déconne|cerrar sesi|^sair$|^esci$|uitloggen|выйти|退出登录|ログアウト|로그아웃/i;
  const nobodyWords = /not (logged|signed)[ -]in|(logged|signed)[ -]out|please (log|sign) ?in|login required|session (has )?(expired|ended)|anonymous/i;
  const secondStepWords =
    /(verification|authentication|security|one[- ]time|\d-digit|enter (the|your)) (pass)?code|two[-_ ]?(factor|step)|\b(2fa|mfa)\b|authenticator|security key|check your (e-?mail|inbox|phone|device)|approve (the|this|your) (request|sign|log)|(remember|trust) this (device|browser)/i;
  const refusalWords =
    /\b(invalid|incorrect|wrong|failed|expired|locked|suspended|disabled|denied|too many|bad (credentials|password|login)|(do|does)(n.t| not) match|(could(n.t| not)|unable to) (sign|log))\b/i;
  const codeField = "input[autocomplete=one-time-code], input[name*=otp i], input[name*='2fa' i], input[name*=mfa i], input[maxlength='1']";
  const shortPage = 500;

  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) if (element.shadowRoot) roots.push(element.shadowRoot);
  }
  /** @param {string} selector */
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  /** @param {Element} element */
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  /** @param {Element} control */
  const wordsOf = (control) =>
    (control.getAttribute("aria-label") || control.textContent || control.getAttribute("value") || "").trim();
  /** @param {Element} control */
  const targetOf = (control) => (control.getAttribute("href") ?? control.getAttribute("action") ?? "").split("?")[0] ?? "";

  const controls = all("a, button, input[type=submit], [role=button], [role=menuitem]");
  const signOuts = [
    ...controls.filter((control) => wordsOf(control).length < 40 && signOutWords.test(wordsOf(control))),
    ...all("a[href], form[action]").filter((control) => signOutWords.test(targetOf(control))),
  ];
  const text = document.body?.innerText ?? "";
  const offersLogin = controls.some((control) => signInWords.test(wordsOf(control)) && shown(control));
  // A page that asks for a code may offer to log out instead.
  const mayBeMidway = !signOuts.length || all("input[name*=code i], input[inputmode=numeric]").some(shown);
  const notices = all("[role=alert], [class*=error], h1, body").filter(shown).map((part) => /** @type {HTMLElement} */ (part).innerText ?? "");
  return JSON.stringify({
    url: location.href,
    loading: document.readyState === "loading",
    sign_in: !signOuts.some(shown) && (offersLogin || (text.length < shortPage && nobodyWords.test(text))),
    second_step: text.length < 2 * shortPage && (all(codeField).some(shown) || (mayBeMidway && secondStepWords.test(`${text} ${location.pathname}`))),
    refused: !signOuts.length && notices.some((notice) => notice.length < 300 && refusalWords.test(notice)),
    sign_out: signOuts.length > 0,
  });
});
