// The API's schema, closed so that a field which it does not declare is a fault too.
import Ajv from "ajv/dist/2020.js";
import { readApiSchema } from "../../scripts/build/api-types.js";

/** Closes each place that holds a value. The definitions stay open, so that `allOf` can extend them. */
function close(schema) {
  if (typeof schema !== "object") return;
  const values = [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties];
  for (const value of values.filter((each) => typeof each === "object")) {
    value.unevaluatedProperties = false;
    close(value);
  }
  for (const inner of [...Object.values(schema.$defs ?? {}), ...(schema.allOf ?? []), ...(schema.anyOf ?? [])]) {
    close(inner);
  }
}

const ajv = new Ajv({ strictTypes: false, keywords: ["tsType"] });
const files = readApiSchema();
for (const [name, file] of files) {
  close(file);
  ajv.addSchema(file, name);
}

/** By each method's name, the schemas of its `reply` and perhaps its `request`. */
export const methods = Object.fromEntries(
  Object.entries(files.get("methods.json").$defs.Methods.properties).map(([name, { properties }]) => [
    name,
    properties,
  ]),
);

function mismatch(validate, value) {
  if (validate(value)) return undefined;
  return validate.errors
    .map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`)
    .join("\n");
}

/** Why `value` is not the method's "request" or "reply", or undefined if it is. */
export function methodMismatch(name, side, value) {
  return mismatch(ajv.getSchema(`methods.json#/$defs/Methods/properties/${name}/properties/${side}`), value);
}

const isFault = ajv.compile({ $ref: "values.json#/$defs/Fault", unevaluatedProperties: false });

/** Why an error's own fields are not a `Fault`, or undefined if they are. */
export function faultMismatch({ name: _, message, ...details }) {
  return mismatch(isFault, { message, ...details });
}
