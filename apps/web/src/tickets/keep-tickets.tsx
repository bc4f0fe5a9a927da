import { CalendarPlus, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ticket } from '#contracts';
import { serverNow } from '../api/server-clock.js';
import { defineWords } from '../language/words.js';
import { Button } from '../ui/button.js';
import { calendarOf } from './calendar-file.js';
import { useSeatText } from './seat-text.js';

const useWords = defineWords({
  en: { print: 'Print', calendar: 'Add to calendar' },
  zh: { print: '打印', calendar: '加入日历' },
});

export function KeepTickets({ tickets }: { tickets: Ticket[] }): ReactNode {
  const words = useWords();
  const seatText = useSeatText();
  const download = (): void => {
    const text = calendarOf(
      tickets,
      ({ passenger, seats }) => `${passenger.realName}: ${seats.map(seatText).join(' → ')}`,
      serverNow(),
    );
    const link = document.createElement('a');
    link.href = `data:text/calendar;charset=utf-8,${encodeURIComponent(text)}`;
    link.download = 'trip.ics';
    link.click();
  };
  return (
    <>
      <Button onPress={() => print()}>
        <Printer />
        {words.print}
      </Button>
      <Button onPress={download}>
        <CalendarPlus />
        {words.calendar}
      </Button>
    </>
  );
}
