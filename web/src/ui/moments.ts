import dayjs from 'dayjs'

export const dayFormat = 'YYYY-MM-DD'
export const momentFormat = 'YYYY-MM-DD HH:mm'

/** One of the API's times as a form holds it, in the reader's time zone. Seconds stay until another time is picked. */
export function toLocal(at?: string) {
  if (!at) return ''
  const moment = dayjs(at)
  return moment.format(moment.second() === 0 ? momentFormat : `${momentFormat}:ss`)
}

export const fromLocal = (typed: string) => (typed ? dayjs(typed).toISOString() : undefined)
