import { api } from "../api/client.js";
import { session, updateProfile } from "../api/session.js";
import { useLoad, usePulse } from "../lib/hooks.js";

export const CHECK_MS = 10_000;

/** `[profile, update]` for switches, which follow changes made on another device. The forms around them are left as typed. */
export function useStoredProfile(me) {
  const [checks] = usePulse(CHECK_MS);
  const stored = useLoad(() => api.get("/me"), [checks]);
  return [stored.data ?? me, (changes) => updateProfile(changes).then(() => stored.replace(session.value))];
}
