// Checks that parsed JSON has a given shape. Each check returns a clean copy or throws, naming the place at fault.
import type { Givens } from "../../wasm/api-types.ts";

export type Shape<T> = (value: unknown, path: string) => T;

function shape<T>(wanted: string, fits: (value: unknown) => boolean): Shape<T> {
  return (value, path) => {
    if (!fits(value)) throw new Error(`${path} should be ${wanted}.`);
    return value as T;
  };
}

export const LAST_DATE_MS = 8.64e15;

export const text = shape<string>("text", (value) => typeof value === "string");
export const flag = shape<boolean>("true or false", (value) => typeof value === "boolean");
/** A count, or a time in milliseconds since 1970. */
export const whole = shape<number>(
  "a whole number",
  (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) <= LAST_DATE_MS,
);
export const anyObject = shape<Record<string, unknown>>(
  "an object",
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
);
const anyList = shape<unknown[]>("a list", Array.isArray);
const scalar = shape<number | string>(
  "a number or text",
  (value) => typeof value === "string" || Number.isFinite(value),
);

export function oneOf<const T extends string>(...options: T[]): Shape<T> {
  return shape(`one of ${options.join(", ")}`, (value) => options.includes(value as T));
}

export function listOf<T>(item: Shape<T>): Shape<T[]> {
  return (value, path) => anyList(value, path).map((each, index) => item(each, `${path}[${index}]`));
}

export function orNull<T>(present: Shape<T>): Shape<T | null> {
  return (value, path) => (value === null ? null : present(value, path));
}

/** For a field that was added within a version, which earlier data lacks. */
export function optional<T>(present: Shape<T>): Shape<T | undefined> {
  return (value, path) => (value === undefined ? undefined : present(value, path));
}

export function objectOf<T>(fields: { [Key in keyof Required<T>]: Shape<T[Key]> }): Shape<T> {
  return (value, path) => {
    const object = anyObject(value, path);
    const checks = Object.entries<Shape<unknown>>(fields);
    const entries = checks.map(([key, check]) => [key, check(object[key], `${path}.${key}`)]);
    return Object.fromEntries(entries.filter(([, checked]) => checked !== undefined)) as T;
  };
}

// Sorted, so that equal givens are equal as JSON.
function mapOf<T>(item: Shape<T>): Shape<Record<string, T>> {
  return (value, path) => {
    const object = anyObject(value, path);
    const keys = Object.keys(object).sort();
    return Object.fromEntries(keys.map((key) => [key, item(object[key], `${path}.${key}`)]));
  };
}

/** Only the outline is checked here: whether a problem can use them is for the core to say. */
export const givens = mapOf((value, path) =>
  (typeof value === "object" ? mapOf(scalar) : scalar)(value, path),
) as Shape<Givens>;
