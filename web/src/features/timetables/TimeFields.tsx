import { Input, Select } from 'antd'
import { useTexts } from '@/i18n'
import { DateInput } from '@/ui/DateInput'
import { Field } from '@/ui/Field'
import { localZone, zoneOptions } from '@/ui/zones'
import type { Form } from './form'
import { texts } from './texts'

export function TimeFields({ form, onChange }: { form: Form; onChange: (change: Partial<Form>) => void }) {
  const t = useTexts(texts)
  const moment = (field: 'at' | 'from' | 'until') => (
    <Field key={field} label={t[field]} hint={t.inZone(localZone)} required>
      <DateInput withTime value={form[field]} onChange={(value) => onChange({ [field]: value })} />
    </Field>
  )
  if (form.sort === 'once') return moment('at')
  if (form.sort === 'singleWindow') return [moment('from'), moment('until')]
  return (
    <>
      <Field label={t.cron} hint={t.cronHint} required>
        <Input value={form.cron} onChange={(event) => onChange({ cron: event.target.value })} />
      </Field>
      <Field label={t.timeZone} required>
        <Select
          showSearch
          value={form.timeZone}
          onChange={(timeZone) => onChange({ timeZone })}
          options={zoneOptions}
        />
      </Field>
      {form.sort === 'repeatingWindow' && (
        <Field label={t.duration} hint={t.durationHint} required>
          <Input value={form.duration} onChange={(event) => onChange({ duration: event.target.value.trim() })} />
        </Field>
      )}
    </>
  )
}
