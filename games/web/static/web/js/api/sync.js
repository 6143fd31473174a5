import { clockOffset } from "../lib/time.js";
import { api } from "./client.js";

/** The player's unfinished matches and invitations, by id, given those held before. Only what has changed is sent. */
export async function catchUp(held, me) {
  const views = new Map(held);
  for (let more = true; more; ) {
    const known = Object.fromEntries([...views.values()].map(({ id, tag }) => [id, tag]));
    const changes = await api.post("/me/sync", { known });
    for (const id of changes.gone) views.delete(id);
    for (const view of changes.matches) {
      const member = view.you || view.invited.some(({ id }) => id === me.id); // A public one stays in sight once left.
      if (view.ended_at || !member) views.delete(view.id);
      else views.set(view.id, { ...view, offset: clockOffset(view) });
    }
    more = changes.more;
  }
  return views;
}
