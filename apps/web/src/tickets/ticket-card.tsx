import { QRCodeSVG } from 'qrcode.react';
import type { ReactNode } from 'react';
import type { Ticket, TicketSeat } from '#contracts';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { PassengerName } from '../passengers/passenger-name.js';
import mark from '../shell/mark.svg';
import { useOperator } from '../shell/operator.js';
import { StationName } from '../trains/station-name.js';
import { TripLine } from '../trains/trip-line.js';
import { Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status-badge.js';
import { useSeatLabel, useSeatText, useSeatWords } from './seat-text.js';
import './ticket.css';

const useWords = defineWords({
  en: {
    code: 'Boarding code',
    show: 'Show this with your identity document',
    unpaid: 'Your boarding code appears here once you have paid',
    notValid: 'Not valid for travel',
    move: (station: ReactNode, seat: string) => (
      <>
        At {station}, move to {seat}
      </>
    ),
  },
  zh: {
    code: '乘车码',
    show: '请与身份证件一同出示',
    unpaid: '支付后在此显示乘车码',
    notValid: '不能凭此票乘车',
    move: (station, seat) => (
      <>
        {station}站起换至 {seat}
      </>
    ),
  },
});

export function TicketCard({ ticket, currency }: { ticket: Ticket; currency?: string }): ReactNode {
  const words = useWords();
  const vocabulary = useVocabulary();
  const seatWords = useSeatWords();
  const labelOf = useSeatLabel();
  const format = useFormat();
  const [seat, ...moves] = ticket.seats;
  const isValid = ticket.status === 'paid' || ticket.status === 'used';
  const facts = [
    [vocabulary.seatClass, format.seatClass(ticket.seatClass)],
    ...(seat
      ? [
          [vocabulary.carriage, seat.carriage],
          [seat.berth ? seatWords.berth : seatWords.seat, labelOf(seat)],
        ]
      : []),
  ];
  return (
    <article className="ticket" data-void={!isValid && ticket.status !== 'unpaid'}>
      <div className="ticket-face">
        <header>
          <img src={mark} alt="" width={22} height={22} />
          <span>{useOperator().name}</span>
          <b>
            {format.date(ticket.departsAt, {
              weekday: 'short',
              day: 'numeric',
              month: 'short',
              year: 'numeric',
            })}
          </b>
        </header>
        <TripLine trip={ticket} />
        <dl>
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {moves.length > 0 && <SeatMoves runId={ticket.runId} moves={moves} />}
        <footer className="spread price-line">
          <PassengerName passenger={ticket.passenger} />
          <b>{format.money(ticket.fare, currency)}</b>
        </footer>
      </div>
      <div className="ticket-stub">
        <StatusBadge status={ticket.status} />
        {isValid ? (
          <BoardingCode id={ticket.id} />
        ) : (
          <small>{ticket.status === 'unpaid' ? words.unpaid : words.notValid}</small>
        )}
      </div>
    </article>
  );
}

function SeatMoves({ runId, moves }: { runId: string; moves: TicketSeat[] }): ReactNode {
  const words = useWords();
  const seatText = useSeatText();
  const stops = useApi('getRun', { params: { runId } }).data?.stops;
  const nameOf = (code: string): string => stops?.find((stop) => stop.code === code)?.name ?? code;
  return moves.map((move) => (
    <p key={move.from} className="seat-move">
      {words.move(
        <StationName station={{ code: move.from, name: nameOf(move.from) }} />,
        seatText(move),
      )}
    </p>
  ));
}

function BoardingCode({ id }: { id: string }): ReactNode {
  const words = useWords();
  return (
    <Loaded query={useApi('getBoardingCode', { params: { id } }, { staleTime: 'static' })}>
      {({ code }) => (
        <>
          <QRCodeSVG value={code} size={156} level="M" marginSize={2} title={words.code} />
          <small>{words.show}</small>
        </>
      )}
    </Loaded>
  );
}
