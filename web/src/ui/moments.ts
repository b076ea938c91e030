import dayjs from 'dayjs'

export const dayFormat = 'YYYY-MM-DD'
export const momentFormat = 'YYYY-MM-DD HH:mm'

/** One of the API's times as a form holds and shows it, in the reader's time zone. */
export const toLocal = (at?: string) => (at ? dayjs(at).format(momentFormat) : '')

export const fromLocal = (typed: string) => (typed ? dayjs(typed).toISOString() : undefined)
