import type { Client } from "../../../gen/player/api.js";
import { ApiError } from "../../../gen/player/errors.js";
import { CallError, type LocalEngine } from "../../local/engine.js";

/** An engine, in the form that the player calls. */
export const clientOf = (engine: LocalEngine): Client => ({
  async *call(method, request, signal) {
    const name = method.charAt(0).toUpperCase() + method.slice(1);
    try {
      for await (const reply of engine.call(name, JSON.stringify(request), { signal }))
        yield JSON.parse(reply);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      throw new ApiError({ ...error.failure, field: error.failure.field ?? "" });
    }
  },
});
