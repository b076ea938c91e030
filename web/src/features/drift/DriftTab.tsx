import { useMutation } from '@tanstack/react-query'
import { Alert, Checkbox, Input, Select } from 'antd'
import { useRef, useState } from 'react'
import { $api, api } from '@/api/client'
import { problemsOf } from '@/api/errors'
import { useResourcePath, useSnapshot } from '@/api/queries'
import type { DriftedField, DriftSettings, Snapshot } from '@/api/schema'
import { useRoleNeeded } from '@/api/session'
import { FieldPath, FieldTable, Value } from '@/deploy/Changes'
import { DeployButton } from '@/deploy/DeployButton'
import { Unverifiable } from '@/deploy/Gaps'
import { ifMatch } from '@/editing/useSave'
import { etagOf, useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Action, Because } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { Field } from '@/ui/Field'
import { useFieldWords } from '@/ui/fieldWords'
import { FormDialog } from '@/ui/FormDialog'
import { Panel } from '@/ui/Page'
import { Pill } from '@/ui/Pill'
import { RowAction, RowActions } from '@/ui/RowActions'
import { EmptyState, Loaded } from '@/ui/states'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { useShowError } from '@/ui/useShowError'
import { withGroups } from './groups'
import { texts } from './texts'

export default function DriftTab({ resource }: ResourceProps) {
  return <Loaded query={useSnapshot(resource)}>{(snapshot) => <Drift {...snapshot} />}</Loaded>
}

/** Each save replaces all the settings, so quick changes build on one another and are sent in order. */
function useDriftSettings(resource: Snapshot['resource'], stored: DriftSettings, storedEtag: string) {
  const route = '/tenants/{tenant}/{kind}/{name}/drift/settings'
  const path = useResourcePath(resource)
  const saveSetting = useSaveSetting()
  const { nameOf } = useFieldWords()
  const builtOn = useRef<string>(undefined)
  const saving = useMutation({
    scope: { id: `drift settings/${resource.id}` },
    async mutationFn(body: DriftSettings) {
      const saved = await saveSetting({
        etag: builtOn.current,
        put: (header) => api.PUT(route, { params: { path, header }, body }),
        get: () => api.GET(route, { params: { path } }),
        mine: body,
        labels: { ignore: texts.ignored, repair: texts.repair },
        values: { ignore: (field) => nameOf(field) ?? field },
        theirs: ({ ignore, repair }) => ({ ignore, repair }),
      })
      if (saved) builtOn.current = etagOf(saved)
    },
    onError: useShowError(),
  })
  const settings = saving.isPending ? saving.variables : stored
  function save(change: DriftSettings) {
    if (!saving.isPending) builtOn.current = storedEtag
    saving.mutate({ ignore: settings.ignore, repair: settings.repair, ...change })
  }
  return { settings, save }
}

function Drift({ resource, applied, drift, driftSettings, driftSettingsEtag }: Snapshot) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { nameOf } = useFieldWords()
  const open = useDialog()
  const { status } = resource
  const params = { path: useResourcePath(resource) }
  const onError = useShowError()
  const reading = $api.useMutation('post', '/tenants/{tenant}/{kind}/{name}/refresh', { onError })
  const { settings, save } = useDriftSettings(resource, driftSettings, driftSettingsEtag)
  const keep = (paths: string[]) =>
    open((close) => (
      <KindFieldNames kind={resource.kind}>
        <KeepDialog resource={resource} drift={drift} chosen={paths} onClose={close} />
      </KindFieldNames>
    ))
  const [ticked, setTicked] = useState<string[]>([])
  const chosen = withGroups(drift, ticked)
  const several = chosen.length > 0 ? chosen : drift.map(({ path }) => path)
  function tick(rows: DriftedField[], on: boolean) {
    const paths = new Set(
      withGroups(
        drift,
        rows.map(({ path }) => path),
      ),
    )
    setTicked(on ? [...chosen, ...paths] : chosen.filter((path) => !paths.has(path)))
  }

  const actions = (
    <>
      {(drift.length > 1 || chosen.length > 0) && (
        <>
          <Action needs="editor" onClick={() => keep(several)}>
            {chosen.length > 0 ? t.keepSelected(chosen.length) : t.keepAll}
          </Action>
          <DeployButton resource={resource} request={{ restore: several }}>
            {chosen.length > 0 ? t.putSelectedBack(chosen.length) : t.putAllBack}
          </DeployButton>
        </>
      )}
      <Action loading={reading.isPending} onClick={() => reading.mutate({ params })}>
        {t.readNow}
      </Action>
    </>
  )
  const rowActions = ({ path }: DriftedField) => (
    <RowActions>
      <RowAction needs="editor" onClick={() => keep(withGroups(drift, [path]))}>
        {t.keep}
      </RowAction>
      <DeployButton as={RowAction} resource={resource} request={{ restore: withGroups(drift, [path]) }}>
        {t.putBack}
      </DeployButton>
      <RowAction needs="operator" onClick={() => save({ ignore: [...(settings.ignore ?? []), path] })}>
        {t.ignore}
      </RowAction>
    </RowActions>
  )
  const agrees = status.unverifiable.length > 0 || settings.ignore?.length ? t.noneCompared : t.none
  const quiet = status.existence === 'missing' ? t.missing : status.drift === 'none' ? agrees : t.unknown
  const lastRead = (
    <>
      {t.lastRead} <Time at={status.observedAt} exact />
    </>
  )
  return (
    <div className="stack">
      <Panel title={t.title} actions={actions}>
        {!status.reachable && <Alert type="warning" showIcon title={t.unreachable} description={lastRead} />}
        {status.reachable && status.observedAt && <span className="quiet">{lastRead}</span>}
        {drift.length === 0 ? (
          status.reachable && <EmptyState title={applied ? quiet : t.neverApplied} />
        ) : (
          <FieldTable<DriftedField>
            dataSource={drift}
            pageSize={50}
            rowSelection={{
              selectedRowKeys: chosen,
              columnWidth: 40,
              onSelect: (row, on) => tick([row], on),
              onSelectAll: (on, _, changed) => tick(changed, on),
              getCheckboxProps: ({ path }) => ({ 'aria-label': t.select(nameOf(path) ?? path) }),
              getTitleCheckboxProps: () => ({ 'aria-label': t.selectPage }),
            }}
            columns={[
              {
                title: c.field,
                width: '30%',
                render: (_, { path, unmanaged }) => (
                  <>
                    <FieldPath path={path} /> {unmanaged && <Pill hint={t.unmanagedHint}>{t.unmanaged}</Pill>}{' '}
                    <Together count={withGroups(drift, [path]).length} />
                  </>
                ),
              },
              ...(['applied', 'draft', 'live'] as const).map((side) => ({
                title: t[side],
                // An unmanaged queue has only a live value, which is a long one.
                width: side === 'live' ? '22%' : undefined,
                render: (_: unknown, row: DriftedField) => <Value path={row.path} value={row[side]} />,
              })),
              { title: c.actions, width: 220, render: (_, row) => rowActions(row) },
            ]}
          />
        )}
        <Unverifiable paths={status.unverifiable} />
      </Panel>
      <Watching settings={settings} onChange={save} />
    </div>
  )
}

function Together({ count }: { count: number }) {
  const t = useTexts(texts)
  return count > 1 && <Pill hint={t.togetherHint}>{t.together(count)}</Pill>
}

function Watching({ settings, onChange }: { settings: DriftSettings; onChange: (change: DriftSettings) => void }) {
  const t = useTexts(texts)
  const roleNeeded = useRoleNeeded()('operator')
  return (
    <Panel title={t.settings}>
      <div className="stack tight">
        <Because reason={roleNeeded}>
          <Checkbox
            disabled={Boolean(roleNeeded)}
            checked={settings.repair ?? false}
            onChange={(event) => onChange({ repair: event.target.checked })}
          >
            {t.repair}
          </Checkbox>
        </Because>
        <span className="quiet">{t.repairHint}</span>
        {settings.needsOwner && <Alert type="warning" showIcon title={t.repairNeedsOwner} />}
      </div>
      <Field label={t.ignored} hint={roleNeeded ?? t.ignoredHint}>
        <Select
          mode="tags"
          disabled={Boolean(roleNeeded)}
          notFoundContent={null}
          value={settings.ignore ?? []}
          onChange={(ignore) => onChange({ ignore })}
        />
      </Field>
    </Panel>
  )
}

interface KeepDialogProps extends ResourceProps {
  /** As it was when the dialog opened. The server keeps these values or none. */
  drift: DriftedField[]
  chosen: string[]
  onClose: () => void
}

function KeepDialog({ resource, drift, chosen, onClose }: KeepDialogProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const [note, setNote] = useState('')
  const params = { path: useResourcePath(resource), header: ifMatch(resource.revision) }
  const [paths, setPaths] = useState(chosen)
  const listed = new Set(paths)
  const fields = drift.filter(({ path }) => listed.has(path))

  async function keep() {
    const shown = Object.fromEntries(fields.map(({ path, digest }) => [path, digest]))
    const body = { paths: fields.map(({ path }) => path), shown, note }
    await api.POST('/tenants/{tenant}/{kind}/{name}/drift/keep', { params, body }).catch((error) => {
      // What belongs with the choice joins the list, for the person to see before they keep again.
      const companions = problemsOf(error).filter(({ code }) => code === 'keepTogether')
      setPaths([...paths, ...companions.map(({ path }) => path)])
      throw error
    })
  }

  return (
    <FormDialog title={t.keepTitle} submitLabel={t.keep} onSubmit={keep} width={720} onClose={onClose}>
      <p>{t.keepHint}</p>
      <FieldTable<DriftedField>
        style={{ marginBottom: 16 }}
        dataSource={fields}
        columns={[
          { title: c.field, render: (_, { path }) => <FieldPath path={path} /> },
          { title: t.live, render: (_, { path, live }) => <Value path={path} value={live} /> },
        ]}
      />
      <Field label={c.note}>
        <Input value={note} onChange={(event) => setNote(event.target.value)} />
      </Field>
    </FormDialog>
  )
}
