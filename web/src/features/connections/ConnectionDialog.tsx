import { App, Radio } from 'antd'
import { useState } from 'react'
import { api, call, refresh } from '@/api/client'
import { problemsOf } from '@/api/errors'
import type { JsonSchema } from '@/api/jsonSchema'
import { useCatalog, useNameRule } from '@/api/queries'
import type { Connection } from '@/api/schema'
import { useTenant } from '@/api/session'
import { isWithin, same, withoutSecrets, type Spec } from '@/editing/schema'
import { SchemaFields, type FieldInput } from '@/editing/SchemaFields'
import { useUnsaved } from '@/editing/unsaved'
import { useClosing } from '@/editing/UnsavedGuard'
import { useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts, wordFor } from '@/i18n'
import { NameField } from '@/resources/fields'
import { useFieldWords } from '@/ui/fieldWords'
import { FormDialog } from '@/ui/FormDialog'
import { useTest } from '@/ui/RowActions'
import { common } from '@/ui/texts'
import { BmrClusterPicker } from './BmrClusterPicker'
import { KeytabInput } from './KeytabInput'
import { fieldHints, fieldLabels, texts, typeNames } from './texts'

/** A connection keeps its settings under its type's name. */
export const settingsOf = (connection: Connection) => ((connection as Spec)[connection.type] ?? {}) as Spec

export const testConnection = async (tenant: string, name: string) =>
  (await call(api.POST('/tenants/{tenant}/connections/{name}/test', { params: { path: { tenant, name } } }))).message

/** What most people need: the required fields, the secrets beside them and the user. The rest is folded away. */
function splitFields({ required = [], properties = {}, 'x-order': order = [] }: JsonSchema) {
  const isMain = (name: string) =>
    required.includes(name) || name === 'user' || (properties[name]?.writeOnly && name.includes('Key'))
  return { main: order.filter(isMain), more: order.filter((name) => !isMain(name)) }
}

interface ConnectionDialogProps {
  connection?: Connection
  taken: string[]
  /** Goes on to edit a connection that was just made. */
  onEdit: (name: string) => void
  onClose: () => void
}

export function ConnectionDialog({ connection, taken, onEdit, onClose }: ConnectionDialogProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { isName, nameRule } = useNameRule()
  const types = useTexts(typeNames)
  const tenant = useTenant()
  const { message } = App.useApp()
  const catalog = useCatalog().data?.connectionTypes ?? []
  const schemaOf = (type: string): JsonSchema => catalog.find(({ name }) => name === type)?.schema ?? {}
  const edit = useUnsaved(
    `connection/${connection?.id}`,
    {
      name: connection?.name ?? '',
      etag: connection?.etag,
      type: connection?.type ?? 'yarn',
      settings: connection ? settingsOf(connection) : {},
    },
    (value) => ({ ...value, settings: withoutSecrets(schemaOf(value.type), value.settings) }),
  )
  const closing = useClosing(edit, onClose)
  const saveSetting = useSaveSetting()
  const { rethrow } = useFieldWords(fieldLabels)
  const [refusal, setRefusal] = useState<unknown>()
  const { name, etag, type, settings } = edit.value
  const { main, more } = splitFields(schemaOf(type))
  // A BMR cluster is picked in a second step, once there is a saved key to list them with.
  const picksNext = type === 'bmr' && !connection
  const testing = useTest((saved: string) => testConnection(tenant, saved))
  const problems = problemsOf(refusal).map((problem) => ({ ...problem, path: problem.path.replace(`${type}.`, '') }))
  const stored = connection ? settingsOf(connection) : {}
  const unfolded =
    'resourceManager' in settings ||
    more.some((field) => field in stored || problems.some(({ path }) => isWithin(path, field)))

  async function save() {
    const route = '/tenants/{tenant}/connections/{name}'
    const path = { tenant, name }
    const saved = await saveSetting({
      etag,
      put: (header) => api.PUT(route, { params: { path, header }, body: { type, [type]: settings } }),
      get: () => api.GET(route, { params: { path } }),
      mine: withoutSecrets(schemaOf(type), settings),
      hasSecret: !same(settings, withoutSecrets(schemaOf(type), settings)),
      labels: fieldLabels,
      theirs: settingsOf,
    }).catch((error) => {
      setRefusal(error)
      return rethrow(error)
    })
    if (!saved) return
    edit.discard()
    if (picksNext) return void refresh().then(() => onEdit(name))
    onClose()
    void message.info(t.testing)
    // The test can take as long as a dead address does, so the dialog does not wait for it.
    testing.mutate(name)
  }

  function inputFor({ name: field, value, onChange }: FieldInput) {
    if (field !== 'keytab') return undefined
    return (
      <KeytabInput
        value={value}
        stored={Boolean(connection?.secrets.some((path) => path.endsWith(field)))}
        onChange={onChange}
      />
    )
  }
  const fields = (only: string[]) => (
    <SchemaFields
      schema={schemaOf(type)}
      only={only}
      value={settings}
      onChange={(changed) => edit.change({ settings: changed })}
      inputFor={inputFor}
      labels={fieldLabels}
      hints={fieldHints}
      secrets={connection?.secrets}
      problems={problems}
    />
  )
  return (
    <FormDialog
      title={connection ? t.editTitle(name) : t.add}
      submitLabel={picksNext ? t.saveAndPick : t.saveAndTest}
      width={620}
      needs="admin"
      disabledBecause={!connection && taken.includes(name) ? t.nameTaken : !isName(name) && nameRule}
      onSubmit={save}
      onCancel={closing.onCancel}
    >
      {!connection && (
        <>
          <Radio.Group
            block
            aria-label={c.type}
            optionType="button"
            buttonStyle="solid"
            style={{ marginBottom: 16 }}
            value={type}
            onChange={(event) => edit.set({ name, etag, type: event.target.value, settings: {} })}
            options={catalog.map((option) => ({ value: option.name, label: wordFor(types, option.name) }))}
          />
          <NameField value={name} onChange={(typed) => edit.change({ name: typed })} />
        </>
      )}
      {fields(main)}
      {connection?.type === 'bmr' && (
        <BmrClusterPicker name={name} settings={settings} onChange={(changed) => edit.change({ settings: changed })} />
      )}
      {more.length > 0 && (
        <details open={unfolded}>
          <summary>{t.more}</summary>
          {fields(more)}
        </details>
      )}
    </FormDialog>
  )
}
