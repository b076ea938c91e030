import type { Edit, Timetable, TimetableRule } from '@/api/schema'
import { fromLocal, toLocal } from '@/ui/moments'
import { localZone } from '@/ui/zones'
import { emptyRow, toRow } from './patch'

/** A deploy at one time, a window that repeats, a single window, or values that are set for good, repeatedly. */
export const sorts = ['once', 'repeatingWindow', 'singleWindow', 'repeat'] as const
export type Sort = (typeof sorts)[number]

export const isWindow = ({ until, duration }: TimetableRule) => Boolean(until || duration)

function sortOf(rule: TimetableRule): Sort {
  if (isWindow(rule)) return rule.cron ? 'repeatingWindow' : 'singleWindow'
  return rule.cron ? 'repeat' : 'once'
}

export function formOf({ name = '', etag, rule = {} }: Partial<Timetable> = {}) {
  return {
    name,
    etag,
    sort: sortOf(rule),
    at: toLocal(rule.at),
    from: toLocal(rule.from),
    until: toLocal(rule.until),
    scope: rule.scope ?? 'all',
    cron: rule.cron ?? '',
    duration: rule.duration ?? '',
    timeZone: rule.timeZone ?? localZone,
    reason: rule.reason ?? '',
    rows: rule.patch?.map(toRow) ?? [emptyRow],
  }
}

export type Form = ReturnType<typeof formOf>

/** The fields of a rule that say when. One that is not filled in yet is empty or undefined. */
export function timesOf({ sort, at, from, until, cron, duration, timeZone }: Form): TimetableRule {
  return {
    once: { at: fromLocal(at) },
    repeatingWindow: { cron, duration, timeZone },
    singleWindow: { from: fromLocal(from), until: fromLocal(until) },
    repeat: { cron, timeZone },
  }[sort]
}

/** What a person chose in a rule, without the consent that goes with its plan. */
export const chosenIn = (
  { at, from, until, cron, duration, timeZone, scope, patch, reason }: TimetableRule,
  describe: (edit: Edit) => string,
) => ({
  at: toLocal(at),
  from: toLocal(from),
  until: toLocal(until),
  cron,
  duration,
  timeZone,
  scope,
  patch: patch?.map(describe),
  reason,
})
