import { Radio, Select } from 'antd'
import { useState } from 'react'
import { api } from '@/api/client'
import { hasCode, isError } from '@/api/errors'
import { useKindInfo, useNameRule, useResourcePath } from '@/api/queries'
import type { Edit, Timetable, TimetableRule } from '@/api/schema'
import { PlanView } from '@/deploy/PlanView'
import { ReasonField } from '@/deploy/ReasonField'
import { texts as deployTexts } from '@/deploy/texts'
import { usePlan } from '@/deploy/usePlan'
import { useUnsaved } from '@/editing/unsaved'
import { useClosing } from '@/editing/UnsavedGuard'
import { useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { useKindWord } from '@/registry/words'
import { NameField } from '@/resources/fields'
import { Field } from '@/ui/Field'
import { useFieldWords } from '@/ui/fieldWords'
import { ConfirmName, FormDialog } from '@/ui/FormDialog'
import { Loaded } from '@/ui/states'
import { common, texts as uiTexts } from '@/ui/texts'
import { useValueLines } from '@/ui/valueLines'
import { chosenIn, formOf, sorts, timesOf } from './form'
import { fromRow } from './patch'
import { PatchRows } from './PatchRows'
import { texts } from './texts'
import { TimeFields } from './TimeFields'

const labels = {
  at: texts.at,
  from: texts.from,
  until: texts.until,
  cron: texts.cron,
  duration: texts.duration,
  timeZone: texts.timeZone,
  scope: texts.scope,
  patch: texts.value,
  reason: deployTexts.reason,
}

interface TimetableDialogProps extends ResourceProps {
  timetable?: Timetable
  taken: string[]
  onClose: () => void
}

export function TimetableDialog({ resource, timetable, taken, onClose }: TimetableDialogProps) {
  const t = useTexts(texts)
  const d = useTexts(deployTexts)
  const c = useTexts(common)
  const { isName } = useNameRule()
  const u = useTexts(uiTexts)
  const kindWord = useKindWord()
  const { nameOf } = useFieldWords()
  const linesOf = useValueLines()
  const describe = ({ path, value }: Edit) => `${nameOf(path) ?? path} = ${linesOf(path, value).join(', ')}`
  const scopeName = (value: string) => (value === 'all' ? c.all : kindWord(resource.kind, value))
  const path = useResourcePath(resource)
  const { schedulable, scopes = [], schema = {} } = useKindInfo(resource.kind) ?? {}
  const edit = useUnsaved(`timetable/${resource.id}/${timetable?.name ?? ''}`, formOf(timetable))
  const closing = useClosing(edit, onClose)
  const { name, etag, sort, scope, rows, reason } = edit.value
  const times = timesOf(edit.value)
  const saveSetting = useSaveSetting()
  const [confirm, setConfirm] = useState('')
  // Whether values stop something is known only once the server has planned them.
  const [stops, setStops] = useState(Boolean(timetable?.rule.patch && timetable.rule.confirm))
  // The API can also set values just once.
  const patches = sort !== 'once' || Boolean(timetable?.rule.at && timetable.rule.patch)
  const isWindowSort = sort === 'repeatingWindow' || sort === 'singleWindow'
  const plan = usePlan(resource, { scope }, !patches)

  function obstacle() {
    if (!isName(name) || !Object.values(times).every(Boolean)) return c.incomplete
    if (!timetable && taken.includes(name)) return t.nameTaken
    if (patches) return !rows.every((row) => row.path && row.text) && c.incomplete
    if (!plan.data) return d.planning
    if (plan.data.problems.some(isError)) return d.fixErrors
    if (plan.data.steps.length === 0) return d.nothingToDo
    return plan.data.needsConfirm && confirm !== resource.name && u.typeName(resource.name)
  }

  async function save() {
    const body: TimetableRule = {
      ...times,
      confirm,
      reason: reason.trim() || undefined,
      ...(patches ? { patch: rows.map((row) => fromRow(schema, row)) } : { scope, digest: plan.data?.digest }),
    }
    const route = '/tenants/{tenant}/{kind}/{name}/timetables/{timetable}'
    const params = { path: { ...path, timetable: name } }
    return saveSetting({
      etag,
      put: (header) => api.PUT(route, { params: { ...params, header }, body }),
      get: () => api.GET(route, { params }),
      mine: chosenIn(body, describe),
      labels,
      values: { scope: scopeName },
      theirs: (stored) => chosenIn(stored.rule, describe),
    }).catch((error) => {
      if (hasCode(error, 'timetableNeedsConfirm')) setStops(true)
      if (!hasCode(error, 'planStale')) throw error
      setConfirm('')
      void plan.refetch()
      throw new Error(d.stale)
    })
  }

  return (
    <FormDialog
      title={timetable?.name ?? t.add}
      width={760}
      submitLabel={c.save}
      needs="operator"
      disabledBecause={obstacle()}
      onSubmit={save}
      {...closing}
    >
      {!timetable && <NameField value={name} onChange={(typed) => edit.change({ name: typed })} />}
      {schedulable && (
        <Radio.Group
          aria-label={t.when}
          style={{ marginBottom: 16, display: 'grid', gridTemplateColumns: '1fr 1fr', rowGap: 4 }}
          value={sort}
          onChange={(event) => edit.change({ sort: event.target.value })}
          options={sorts.map((value) => ({ value, label: t[value] }))}
        />
      )}
      <div style={{ display: 'grid', gridTemplateColumns: '1fr 1fr', columnGap: 16 }}>
        <TimeFields form={edit.value} onChange={edit.change} />
        {!patches && scopes.length > 1 && (
          <Field label={t.scope}>
            <Select
              value={scope}
              onChange={(chosen) => edit.change({ scope: chosen })}
              options={[...new Set(['all', ...scopes])].map((value) => ({ value, label: scopeName(value) }))}
            />
          </Field>
        )}
      </div>
      <div className={patches ? 'stack tight' : 'stack'}>
        <span className="quiet">{isWindowSort ? t.windowHint : patches ? t.patchHint : t.draftHint}</span>
        {patches ? (
          <>
            <PatchRows resource={resource} rows={rows} onChange={(changed) => edit.change({ rows: changed })} />
            {stops && <ConfirmName name={resource.name} value={confirm} onChange={setConfirm} />}
          </>
        ) : (
          <Loaded query={plan}>
            {(shown) => (
              <>
                <PlanView kind={resource.kind} plan={shown} />
                {shown.needsConfirm && <ConfirmName name={resource.name} value={confirm} onChange={setConfirm} />}
              </>
            )}
          </Loaded>
        )}
        <ReasonField value={reason} onChange={(typed) => edit.change({ reason: typed })} />
      </div>
    </FormDialog>
  )
}
