/** Whether the viewer has a seat that is still in a running match. */
export const isPlaying = ({ status, you, seats }) => status === "active" && !!you && seats[you.seat].status !== "resigned";
