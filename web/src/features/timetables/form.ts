import dayjs from 'dayjs'
import type { Timetable, TimetableRule } from '@/api/schema'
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

const typed = (at?: string) => (at ? dayjs(at).format('YYYY-MM-DDTHH:mm') : '')
const sent = (at: string) => at && dayjs(at).toISOString()

export function formOf({ name = '', etag, rule = {} }: Partial<Timetable> = {}) {
  return {
    name,
    etag,
    sort: sortOf(rule),
    at: typed(rule.at),
    from: typed(rule.from),
    until: typed(rule.until),
    scope: rule.scope ?? 'all',
    cron: rule.cron ?? '',
    duration: rule.duration ?? '',
    timeZone: rule.timeZone ?? localZone,
    reason: rule.reason ?? '',
    rows: rule.patch?.map(toRow) ?? [emptyRow],
  }
}

export type Form = ReturnType<typeof formOf>

/** The fields of a rule that say when. One that is not filled in yet is empty. */
export function timesOf({ sort, at, from, until, cron, duration, timeZone }: Form): TimetableRule {
  return {
    once: { at: sent(at) },
    repeatingWindow: { cron, duration, timeZone },
    singleWindow: { from: sent(from), until: sent(until) },
    repeat: { cron, timeZone },
  }[sort]
}

/** What a person chose in a rule, without the consent that goes with its plan. */
export const chosenIn = (
  { at, from, until, cron, duration, timeZone, scope, patch, reason }: TimetableRule,
  nameOf: (path: string) => string | undefined,
) => ({
  at: at && typed(at),
  from: from && typed(from),
  until: until && typed(until),
  cron,
  duration,
  timeZone,
  scope,
  patch: patch?.map(({ path, value }) => `${nameOf(path) ?? path} = ${JSON.stringify(value)}`),
  reason,
})
