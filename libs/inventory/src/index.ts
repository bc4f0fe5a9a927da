export { layoutsOf } from './layout/formation.js';
export type { Layout, Place } from './layout/layout.js';
export { Pool, type Access, type Legs } from './pool/pool.js';
export { seatMap } from './pool/seat-map.js';
export { checkQuota } from './quotas/blocks.js';
export { Quotas, type Block, type Buyer } from './quotas/quotas.js';
export type { Seating, SeatRequest, SeatStretch, Selection } from './selection/request.js';
export { selectSeats } from './selection/select-seats.js';
export { ticketSeats, type TicketSeat } from './selection/ticket-seats.js';
