import { Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { throwError, type Observable } from 'rxjs';
import type { Topic } from '#contracts';

/** Nest would replace a handler's error with a generic one, and the inbox needs to judge it. */
@Catch()
class KeepError implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

type BatchHandler<Event> = (events: Event[]) => Promise<void>;

/**
 * Marks the controller method that handles a topic, a validated batch at a time. It must be safe
 * to give it the same event again, also within one batch or at the same moment.
 */
export function OnEvents<Event>(topic: Topic<Event>) {
  return (
    target: object,
    key: string,
    method: TypedPropertyDescriptor<BatchHandler<Event>>,
  ): void => {
    const pattern = EventPattern(topic.name, { topic }) as MethodDecorator;
    pattern(target, key, method);
    UseFilters(new KeepError())(target, key, method);
  };
}
