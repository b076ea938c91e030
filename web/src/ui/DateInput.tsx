import { DatePicker } from 'antd'
import dayjs, { type Dayjs } from 'dayjs'
import 'dayjs/locale/zh-cn' // The calendar's weekdays and months.
import type { CSSProperties } from 'react'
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
  const date = dayjs(value || null)
  const take = (picked: Dayjs | Dayjs[] | null) => onChange(dayjs.isDayjs(picked) ? picked.format(format) : '')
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
      // By itself the picker reports a value only on its OK, and drops one that is typed and then left.
      onCalendarChange={take}
      // It would also bring back a value whose text has been deleted.
      onBlur={({ target }) => value && target instanceof HTMLInputElement && !target.value && onChange('')}
      // Enter would submit the form, with the last good value in place of a mistyped one.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  )
}
