import { fromMinorUnits, type Language, type OperatorSettings } from '#contracts';
import { LOCALES, useLanguage } from '../language/words.js';
import { useOperator } from '../shell/operator.js';

/** An instant from the API carries its station's offset, so its text is that station's time. */
export function clockTime(instant: string): string {
  return instant.slice(11, 16);
}

export function dateOf(instant: string): string {
  return instant.slice(0, 10);
}

const formatters = new Map<string, Intl.NumberFormat | Intl.DateTimeFormat>();

/** Making a formatter costs far more than using one, and a list of trains uses thousands. */
function formatter<Options, Made extends Intl.NumberFormat | Intl.DateTimeFormat>(
  Kind: new (locale: string, options: Options) => Made,
  language: Language,
  options: Options,
): Made {
  const key = language + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new Kind(LOCALES[language], options));
  return formatters.get(key) as Made;
}

const DAY_AND_MONTH = { weekday: 'short', day: 'numeric', month: 'short' } as const;

export class Format {
  constructor(
    private readonly language: Language,
    private readonly operator: OperatorSettings,
  ) {}

  money(amount: number, currency = this.operator.currency): string {
    return formatter<Intl.NumberFormatOptions, Intl.NumberFormat>(
      Intl.NumberFormat,
      this.language,
      {
        style: 'currency',
        currency,
        currencyDisplay: 'narrowSymbol',
        trailingZeroDisplay: 'stripIfInteger',
      },
    ).format(fromMinorUnits(amount, currency));
  }

  /** A date, or the date of an instant at its station. */
  date(date: string, parts: Intl.DateTimeFormatOptions = DAY_AND_MONTH): string {
    return this.dates({ ...parts, timeZone: 'UTC' }).format(Date.parse(dateOf(date)));
  }

  /** An instant that belongs to no station, by the railway's clocks. */
  moment(instant: string): string {
    const { timeZone } = this.operator;
    return this.dates({ dateStyle: 'medium', timeStyle: 'short', timeZone }).format(
      Date.parse(instant),
    );
  }

  /** The date (YYYY-MM-DD) on the railway's calendars. */
  dateAt(instant: number): string {
    return new Date(instant).toLocaleDateString('sv', { timeZone: this.operator.timeZone });
  }

  duration(minutes: number): string {
    const [hour, minute] = this.language === 'zh' ? ['小时', '分'] : ['h ', 'm'];
    const hours = Math.floor(minutes / 60);
    return `${hours > 0 ? `${hours}${hour}` : ''}${minutes % 60}${minute}`;
  }

  seatClass(id: string): string {
    const names = this.operator.classes[id] ?? {};
    const tag = Object.keys(names).find((each) => each.startsWith(this.language));
    return names[tag ?? ''] ?? Object.values(names)[0] ?? id;
  }

  private dates(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
    return formatter(Intl.DateTimeFormat, this.language, options);
  }
}

export function useFormat(): Format {
  return new Format(useLanguage(), useOperator());
}
