// One versioned value in localStorage. Every change is applied to what is stored at that moment, so tabs build on each
// other's work. A value that does not fit waits in sessionStorage, which has room of its own, until it can be stored.
import { anyObject, type Shape } from "./shape.ts";

export const VERSION = 1;
export const KEY_PREFIX = `scaling-companion:v${VERSION}:`;
export const ASIDE_PREFIX = "scaling-companion:aside:";

const ASIDE_NOTICE = "Work saved here earlier is damaged or from a newer version. It has been kept aside, unchanged.";

/** Tabs see each other's writes a moment late, so for this long another tab may have written over ours unknowingly. */
const RACE_MS = 5000;

/** A page that the Back button restores has missed the changes made meanwhile. */
const CHANGE_EVENTS = ["storage", "pageshow"];

const serialised = (data: unknown): string => JSON.stringify({ version: VERSION, data });

/** Joins what two tabs hold. With `isUnseen`, the tab that wrote `stored` could not have known of `ours`. */
type Merge<T> = (stored: T, ours: T, isUnseen: boolean) => T;

export class Slot<T> {
  /** What the reader should know about saving; empty when all is well. */
  notice = "";
  /** Whether it holds anything that localStorage does not. */
  isUnsaved = false;

  readonly #key: string;
  readonly #asideKey: string;
  readonly #shape: Shape<T>;
  readonly #empty: T;
  readonly #merge: Merge<T> | undefined;
  readonly #listeners = new Set<() => void>();
  #asideNotice = "";
  #raw: string | null | undefined;
  #waiting: string | null = null;
  #raceEndsAt = 0;
  #value: T;

  /** Without `merge`, the last tab to write wins. */
  constructor(name: string, shape: Shape<T>, empty: T, merge?: Merge<T>) {
    this.#key = KEY_PREFIX + name;
    this.#asideKey = ASIDE_PREFIX + name;
    this.#shape = shape;
    this.#empty = empty;
    this.#merge = merge;
    this.#value = empty;
  }

  read(): T {
    try {
      this.#refresh();
    } catch (error) {
      this.#notSaving(error);
    }
    return this.#value;
  }

  /** Returns whether the change was stored. Changing to the empty value erases the slot. */
  update(change: (value: T) => T): boolean {
    this.#value = change(this.read());
    this.isUnsaved = true;
    try {
      // Throws again if unreadable data is still in the way, which must not be overwritten.
      this.#refresh();
      this.#storeOrHold();
    } catch (error) {
      this.#notSaving(error);
    }
    for (const listener of this.#listeners) listener();
    return !this.isUnsaved;
  }

  /** Calls `listener` after each change, in this tab or another, until the returned function is called. */
  watch(listener: () => void): () => void {
    const onStorage = ({ key }: Event & { key?: string | null }): void => {
      if (key && key !== this.#key) return;
      this.read();
      listener();
    };
    this.#listeners.add(listener);
    for (const type of CHANGE_EVENTS) addEventListener(type, onStorage);
    return () => {
      this.#listeners.delete(listener);
      for (const type of CHANGE_EVENTS) removeEventListener(type, onStorage);
    };
  }

  #storeOrHold(): void {
    const raw = this.#value === this.#empty ? null : serialised(this.#value);
    try {
      if (raw === null) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, raw);
    } catch (error) {
      sessionStorage.setItem(this.#key, raw ?? "");
      this.#waiting = raw;
      this.#notSaving(error, "close this tab");
      return;
    }
    sessionStorage.removeItem(this.#key);
    this.#raw = raw;
    this.#waiting = null;
    this.#raceEndsAt = performance.now() + RACE_MS;
    this.isUnsaved = false;
    this.notice = this.#asideNotice;
  }

  #refresh(): void {
    let raw = localStorage.getItem(this.#key);
    if (raw === null && this.#raw) this.#forget();
    const waiting = sessionStorage.getItem(this.#key);
    if (raw === this.#raw && waiting === this.#waiting) return;
    let stored = raw === null ? this.#empty : this.#parse(raw);
    if (stored === undefined) {
      this.#setAside(raw as string);
      raw = null;
      stored = this.#empty;
    }
    // Another page may have been the one to find it, so the reader is told until they have started afresh.
    if (raw === null && localStorage.getItem(this.#asideKey) !== null) {
      this.#asideNotice = ASIDE_NOTICE;
      this.notice ||= ASIDE_NOTICE;
    }
    const isUnseen = this.isUnsaved && raw !== this.#raw;
    const mayHaveRaced = this.#merge && performance.now() < this.#raceEndsAt;
    const held = waiting === null ? undefined : this.#parse(waiting);
    let value = stored;
    for (const ours of [this.isUnsaved || mayHaveRaced ? this.#value : undefined, held]) {
      if (ours !== undefined) value = this.#merge?.(value, ours, isUnseen) ?? ours;
    }
    this.#raw = raw;
    this.#waiting = waiting;
    this.#value = value;
    this.isUnsaved =
      value !== stored && serialised(value) !== serialised(this.#merge?.(stored, stored, false) ?? stored);
    // Not at once, since a read may be part of a drawing.
    if (this.isUnsaved) queueMicrotask(() => this.update((same) => same));
  }

  /** Another tab has erased it, which goes for what this one holds too. */
  #forget(): void {
    sessionStorage.removeItem(this.#key);
    this.isUnsaved = false;
    this.#raceEndsAt = 0;
    this.notice = "";
  }

  #parse(raw: string): T | undefined {
    try {
      const { version, data } = anyObject(JSON.parse(raw), "");
      return version === VERSION ? this.#shape(data, "") : undefined;
    } catch {
      return undefined;
    }
  }

  #setAside(raw: string): void {
    let key = this.#asideKey;
    while ((localStorage.getItem(key) ?? raw) !== raw) key += "+";
    localStorage.setItem(key, raw);
    localStorage.removeItem(this.#key);
  }

  #notSaving(error: unknown, end = "leave the page"): void {
    const cause = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
    this.notice = `Not saving: this browser's storage is ${cause}. Your work will last until you ${end}.`;
  }
}
