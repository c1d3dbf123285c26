// Ties each method to its types in the schema, and reads what a module sends back.
import type { Fault, Methods } from "./api-types.ts";
import { InputError } from "./input-error.ts";

export type MethodName = keyof Methods;
export type Reply<Name extends MethodName> = Methods[Name]["reply"];
export type Request<Name extends MethodName> = Methods[Name] extends { request: infer Stated } ? Stated : undefined;

/** The JSON text in which a module sends a `Value` or a fault: see core/api/reply.h. */
export type Sent<Value> = string & { readonly holds?: Value };

export function received<Value>(text: Sent<Value>): Value {
  const sent: { value: Value } | { fault: Fault } = JSON.parse(text);
  if ("fault" in sent) throw new InputError(sent.fault);
  return sent.value;
}
