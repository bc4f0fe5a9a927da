import { Controller } from '@nestjs/common';
import { bookingApi, type Booking, type InputOf, type Order } from '#contracts';
import { orRefuse, Route } from '#platform';
import { BookingDesk } from './booking-desk.js';
import { StoredBookings } from './stored-bookings.js';

@Controller()
export class BookingController {
  constructor(
    private readonly desk: BookingDesk,
    private readonly bookings: StoredBookings,
  ) {}

  @Route(bookingApi.book)
  async book(input: InputOf<typeof bookingApi.book>): Promise<Order> {
    return orRefuse(await this.desk.book(input));
  }

  @Route(bookingApi.findBookings)
  find({ body }: InputOf<typeof bookingApi.findBookings>): Promise<Booking[]> {
    return this.bookings.byIds(body.orderIds);
  }

  @Route(bookingApi.listUnpaidBookings)
  listUnpaid({ params }: InputOf<typeof bookingApi.listUnpaidBookings>): Promise<Booking[]> {
    return this.bookings.unpaidOf(params.id);
  }

  @Route(bookingApi.countLiveTickets)
  async countLive({
    params,
  }: InputOf<typeof bookingApi.countLiveTickets>): Promise<{ count: number }> {
    return { count: await this.bookings.countLiveTickets(params.id) };
  }
}
