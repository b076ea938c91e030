import { Input, Radio, Select } from 'antd'
import { api } from '@/api/client'
import limits from '@/api/limits.json'
import { useNameRule } from '@/api/queries'
import type { Freeze, FreezeRule } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useUnsaved } from '@/editing/unsaved'
import { useClosing } from '@/editing/UnsavedGuard'
import { useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import { NameField } from '@/resources/fields'
import { PatternsField } from '@/resources/PatternsField'
import { patternTexts } from '@/resources/patternTexts'
import { DateInput } from '@/ui/DateInput'
import { Field } from '@/ui/Field'
import { FormDialog } from '@/ui/FormDialog'
import { fromLocal, toLocal } from '@/ui/moments'
import { common } from '@/ui/texts'
import { localZone, zoneOptions } from '@/ui/zones'
import { texts } from './texts'

const labels = {
  reason: texts.reason,
  resources: patternTexts.resources,
  from: texts.from,
  until: texts.until,
  cron: texts.cron,
  duration: texts.duration,
  timeZone: texts.timeZone,
}

function formOf(freeze: Partial<Freeze> = {}) {
  const { name = '', etag, reason = '', resources = [], cron = '', duration = '', timeZone = localZone } = freeze
  const times = { from: toLocal(freeze.from), until: toLocal(freeze.until) }
  return { name, etag, reason, resources, repeats: Boolean(cron), cron, duration, timeZone, ...times }
}

function ruleOf(form: ReturnType<typeof formOf>): FreezeRule {
  const { reason, resources, repeats, cron, duration, timeZone, from, until } = form
  return {
    reason,
    resources,
    from: fromLocal(from),
    until: fromLocal(until),
    ...(repeats && { cron, duration, timeZone }),
  }
}

interface FreezeDialogProps {
  freeze?: Freeze
  taken: string[]
  onClose: () => void
}

export function FreezeDialog({ freeze, taken, onClose }: FreezeDialogProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { isName } = useNameRule()
  const edit = useUnsaved(`freeze/${freeze?.name ?? ''}`, formOf(freeze))
  const closing = useClosing(edit, onClose)
  const { name, etag, reason, resources, repeats, cron, duration, timeZone, from, until } = edit.value
  const filled = isName(name) && reason.trim() && (repeats ? cron && duration : until)
  const saveSetting = useSaveSetting()
  const path = { tenant: useTenant(), name }
  const body = ruleOf(edit.value)
  const save = () =>
    saveSetting({
      etag,
      put: (header) => api.PUT('/tenants/{tenant}/freezes/{name}', { params: { path, header }, body }),
      get: () => api.GET('/tenants/{tenant}/freezes/{name}', { params: { path } }),
      mine: body,
      labels,
      values: { from: toLocal, until: toLocal },
      whenEmpty: { resources: texts.wholeTenant },
      theirs: (stored) => ruleOf(formOf(stored)),
    })
  return (
    <FormDialog
      title={freeze?.name ?? t.add}
      width={680}
      submitLabel={c.save}
      needs="admin"
      disabledBecause={filled ? !freeze && taken.includes(name) && t.nameTaken : c.incomplete}
      onSubmit={save}
      {...closing}
    >
      {!freeze && <NameField value={name} onChange={(typed) => edit.change({ name: typed })} />}
      <Field label={t.reason} hint={t.reasonHint} required>
        <Input
          maxLength={limits.FreezeRule.reason.maxLength}
          value={reason}
          onChange={(event) => edit.change({ reason: event.target.value })}
        />
      </Field>
      <Radio.Group
        aria-label={t.when}
        style={{ marginBottom: 16 }}
        value={repeats}
        onChange={(event) => edit.change({ repeats: event.target.value })}
        options={[
          { value: false, label: t.once },
          { value: true, label: t.repeat },
        ]}
      />
      {repeats && (
        <div style={{ display: 'grid', gridTemplateColumns: '3fr 2fr 3fr', columnGap: 16 }}>
          <Field label={t.cron} hint={t.cronHint} required>
            <Input value={cron} onChange={(event) => edit.change({ cron: event.target.value })} />
          </Field>
          <Field label={t.duration} hint={t.durationHint} required>
            <Input value={duration} onChange={(event) => edit.change({ duration: event.target.value.trim() })} />
          </Field>
          <Field label={t.timeZone} required>
            <Select
              showSearch
              value={timeZone}
              onChange={(zone) => edit.change({ timeZone: zone })}
              options={zoneOptions}
            />
          </Field>
        </div>
      )}
      <div style={{ display: 'grid', gridTemplateColumns: '1fr 1fr', columnGap: 16 }}>
        <Field label={t.from} hint={t.fromHint}>
          <DateInput withTime value={from} onChange={(moment) => edit.change({ from: moment })} />
        </Field>
        <Field label={t.until} hint={`${t.inZone(localZone)} ${repeats ? t.endless : ''}`} required={!repeats}>
          <DateInput withTime value={until} onChange={(moment) => edit.change({ until: moment })} />
        </Field>
      </div>
      <PatternsField
        placeholder={t.wholeTenant}
        value={resources}
        onChange={(named) => edit.change({ resources: named })}
      />
    </FormDialog>
  )
}
