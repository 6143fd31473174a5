import { language, t } from "../lib/i18n.js";

/** "League · 5 rounds · 4 at a table · 16 players" */
export const shape = ({ format, rounds, table_size, players, ended_at }) =>
  [
    t(`format.${format}`),
    t("tournament.rounds", { count: rounds }),
    t("tournament.at_a_table", { count: table_size }),
    !ended_at && t("tournament.players", { count: players }), // It counts those still playing.
  ]
    .filter(Boolean)
    .join(" · ");

export function progress(tournament) {
  if (tournament.status !== "active") return t(`status.${tournament.status}`);
  const allAtOnce = tournament.format === "league" && !tournament.round_every;
  return allAtOnce ? t("tournament.running") : t("tournament.round_of", tournament);
}

export const points = (number) => new Intl.NumberFormat(language.value, { maximumFractionDigits: 2 }).format(number);

/** The query that shows a private tournament or club to whoever has its link. */
export const withCode = (code) => (code ? `?${new URLSearchParams({ code })}` : "");
