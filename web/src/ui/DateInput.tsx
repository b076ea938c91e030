import { DatePicker } from 'antd'
import dayjs, { type Dayjs } from 'dayjs'
import 'dayjs/locale/zh-cn' // The calendar's weekdays and months.
import { useState, type CSSProperties, type FocusEvent, type KeyboardEvent } from 'react'
import { useTexts } from '@/i18n'
import { dayFormat, momentFormat } from './moments'
import { texts } from './texts'

/** The API's years have four digits, also for the end of this day in any time zone. */
const lastDay = dayjs('9999-12-29')

interface DateInputProps {
  id?: string
  /** In one of the formats of `moments`, or empty. */
  value: string | undefined
  onChange: (value: string) => void
  withTime?: boolean
  style?: CSSProperties
}

/** A day or a moment. The browser's own input would speak the browser's language, and not the console's. */
export function DateInput({ value, onChange, withTime, ...control }: DateInputProps) {
  const t = useTexts(texts)
  const format = withTime ? momentFormat : dayFormat
  // The calendar gives way to someone who types, or it would cover the button that they click next.
  const [calendar, setCalendar] = useState<'closed' | 'open' | 'givingWay'>('closed')
  const date = dayjs(value || null)
  const take = (picked: Dayjs | Dayjs[] | null) => onChange(dayjs.isDayjs(picked) ? picked.format(format) : '')
  function onKeyDown(event: KeyboardEvent) {
    // Enter would submit the form, with the last good value in place of a mistyped one.
    if (event.key === 'Enter') event.preventDefault()
    if (/^(.|Backspace|Delete)$/.test(event.key)) setCalendar('givingWay')
  }
  function onBlur({ target }: FocusEvent) {
    if (calendar === 'givingWay') setCalendar('closed')
    // The picker would bring back a value whose text has been deleted.
    if (value && target instanceof HTMLInputElement && !target.value) onChange('')
  }
  return (
    <DatePicker
      style={{ width: '100%' }}
      {...control}
      format={format}
      placeholder={withTime ? t.momentPattern : t.dayPattern}
      showTime={withTime}
      maxDate={lastDay}
      value={date.isValid() ? date : null}
      onChange={take}
      open={calendar === 'open'}
      onOpenChange={(open) => setCalendar((now) => (now === 'givingWay' ? now : open ? 'open' : 'closed'))}
      onClick={() => setCalendar('open')}
      // By itself the picker reports a value only on its OK, and drops one that is typed and then left.
      onCalendarChange={take}
      onBlur={onBlur}
      onKeyDown={onKeyDown}
    />
  )
}
