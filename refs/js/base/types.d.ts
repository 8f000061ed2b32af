/** What Go accepts for a type: whatever is left out becomes its zero value. */
type Partly<T> = unknown extends T ? unknown
  : T extends void ? void
  : undefined | null | (T extends Array<infer Item> ? Array<Partly<Item>> : T extends object ? { [Key in keyof T]?: Partly<T[Key]> } : T);

/** The keys, at any depth, that Given has and Declared lacks. */
type UnknownKeys<Given, Declared> = unknown extends Declared ? never
  : unknown extends Given ? never
  : Given extends Array<infer Item> ? UnknownKeys<Item, Extract<Declared, unknown[]>[number]>
  : Given extends object ? {
      [Key in keyof Given]-?: Key extends keyof NonNullable<Declared> ? UnknownKeys<Given[Key], NonNullable<Declared>[Key]> : Key;
    }[keyof Given]
  : never;

/** No further arguments if Given fits, and else one that names the key. */
type NoUnknownKeys<Given, Declared> = [UnknownKeys<Given, Declared>] extends [never] ? [] : [unknownKey: UnknownKeys<Given, Declared>];

type Point = go.tab.Point;
type Locator = Partial<go.locator.Locator>;
type Step = go.locator.Step;
type Control = go.view.Control;

/** The bundler fills this in: the members in dom/aliases.txt, with a space between each two. */
declare const ALIASED_MEMBERS: string;

/** By bundle. */
interface Extensions {
  vast: Pick<typeof import("../vast/short-cut.js"), "ShortCut"> & typeof import("../vast/complete.js");
  search: {
    search(step: Step, scopes?: Element[]): Element[];
    linesAbout(lines: import("../view/lines.js").Line[], text: string): import("../view/lines.js").Line[];
  };
  progress: { showsProgress(): boolean };
  terminal: {
    walk<State>(walk: import("../dom/walk.js").TextWalk<State>, box: import("../dom/walk.js").Box, state: State): void;
    isAnswering(): boolean;
    hasOnlyPixels(terminal: Element): boolean;
  };
  gesture: { guardHover(element: Element, point: Point): void };
  explain: {
    obstruction(element: Element, hit?: Element | null): import("./errors.js").OpError;
    staleRef(entry: import("../model/refs.js").Entry): Element;
  };
}
