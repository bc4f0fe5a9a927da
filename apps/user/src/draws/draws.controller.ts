import { randomInt } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { In } from 'typeorm';
import { pageWindow, drawApi, Problem, type Draw, type InputOf, type OutputOf } from '#contracts';
import { Database, newId, Route, sql, violatedConstraint } from '#platform';
import { Account } from '../accounts/account.entity.js';
import { DrawEntry, NumberDraw } from './draw.entity.js';
import { labelOf, shuffledNumbers } from './numbers.js';

type Api = typeof drawApi;

function present({ id, name, size, entrants, closed }: Draw): Draw {
  return { id, name, size, entrants, closed };
}

@Controller()
export class DrawsController {
  constructor(private readonly database: Database) {}

  @Route(drawApi.openDraw)
  async open({ body }: InputOf<Api['openDraw']>): Promise<Draw> {
    const draw = { id: newId(), ...body, entrants: 0, closed: false };
    const numbers = shuffledNumbers(body.size, randomInt);
    await this.database.manager.insert(NumberDraw, { ...draw, numbers });
    return draw;
  }

  @Route(drawApi.enterDraw)
  async enter({ params, caller }: InputOf<Api['enterDraw']>): Promise<{ number: string }> {
    const key = { drawId: params.id, accountId: caller.accountId };
    const { size } = await this.find(params.id);
    const entry =
      (await this.takeNumber(key)) ?? (await this.database.manager.findOneBy(DrawEntry, key));
    if (!entry) throw new Problem('draw_closed');
    return { number: labelOf(entry.number, size) };
  }

  @Route(drawApi.listDraws)
  async list({ query, caller }: InputOf<Api['listDraws']>): Promise<OutputOf<Api['listDraws']>> {
    const { manager } = this.database;
    const [found, total] = await manager.findAndCount(NumberDraw, {
      order: { id: 'DESC' },
      ...pageWindow(query),
    });
    const entries = await manager.findBy(DrawEntry, {
      drawId: In(found.map(({ id }) => id)),
      accountId: caller.accountId,
    });
    const draws = found.map((draw) => {
      const entry = entries.find(({ drawId }) => drawId === draw.id);
      return { ...present(draw), number: entry ? labelOf(entry.number, draw.size) : null };
    });
    return { draws, ...query, total };
  }

  @Route(drawApi.listHolders)
  async holders(input: InputOf<Api['listHolders']>): Promise<OutputOf<Api['listHolders']>> {
    const { manager } = this.database;
    const number = Number(input.params.number);
    const draw = await this.find(input.params.id);
    if (number >= draw.size) throw new Problem('not_found', 'The draw has no such number');
    const [entries, total] = await manager.findAndCount(DrawEntry, {
      where: { drawId: draw.id, number },
      order: { accountId: 'ASC' },
      ...pageWindow(input.query),
    });
    const accounts = await manager.findBy(Account, {
      id: In(entries.map(({ accountId }) => accountId)),
    });
    const holders = entries.map(({ accountId }) => ({
      accountId,
      username: accounts.find(({ id }) => id === accountId)?.username ?? null,
    }));
    return { holders, ...input.query, total };
  }

  @Route(drawApi.closeDraw)
  async close({ params }: InputOf<Api['closeDraw']>): Promise<Draw> {
    await this.database.manager.update(NumberDraw, params.id, { closed: true });
    return present(await this.find(params.id));
  }

  private async find(id: string): Promise<NumberDraw> {
    const draw = await this.database.manager.findOneBy(NumberDraw, { id });
    if (!draw) throw new Problem('not_found', 'There is no such draw');
    return draw;
  }

  /**
   * Nothing if the draw is closed or the account has entered. One statement moves the position and
   * stores the entry, so neither a crash nor an account asking twice at once can skip a number.
   */
  private async takeNumber({
    drawId,
    accountId,
  }: Omit<DrawEntry, 'number'>): Promise<{ number: number } | undefined> {
    try {
      const [taken] = await this.database.query<{ number: number }>(sql`
        WITH next AS (
          UPDATE "user".draws SET entrants = entrants + 1
          WHERE id = ${drawId} AND NOT closed AND NOT EXISTS (
            SELECT FROM "user".draw_entries WHERE draw_id = ${drawId} AND account_id = ${accountId}
          )
          RETURNING id, numbers[(entrants - 1) % size + 1] AS number
        )
        INSERT INTO "user".draw_entries (draw_id, account_id, number)
        SELECT id, ${accountId}, number FROM next RETURNING number`);
      return taken;
    } catch (error) {
      if (violatedConstraint(error) === 'one_entry_each') return undefined;
      throw error;
    }
  }
}
