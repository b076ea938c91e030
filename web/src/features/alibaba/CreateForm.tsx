import { useMutation } from '@tanstack/react-query'
import { Alert, Segmented } from 'antd'
import { lazy, Suspense, useState } from 'react'
import { useNavigate } from 'react-router'
import { statusOf } from '@/api/errors'
import { useConnections, useKindInfo, useNameRule, useResource } from '@/api/queries'
import type { Resource } from '@/api/schema'
import { useLink } from '@/api/session'
import { lostSecrets, storableEdit, type SpecEdit } from '@/editing/lostSecrets'
import { withKey, type Spec } from '@/editing/schema'
import { useUnsaved } from '@/editing/unsaved'
import { useSave } from '@/editing/useSave'
import { useTexts } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { useKindLabel } from '@/registry/words'
import { ConnectionField, NameField } from '@/resources/fields'
import { texts as resourceTexts } from '@/resources/texts'
import { Action } from '@/ui/Action'
import { useUrlState } from '@/ui/hooks'
import { Page, Panel } from '@/ui/Page'
import { Problems } from '@/ui/Problems'
import { Loaded, Loading } from '@/ui/states'
import { common } from '@/ui/texts'
import { texts as draftTexts } from '../spec/texts'
import { usePlainCopying, type UseCopying } from './copying'
import type { Layout } from './layout'
import { LostSecrets } from './LostSecrets'
import { useNoOutlook, withOutlook, type UseOutlook } from './outlook'
import { SaveBar, SpecForm } from './SpecForm'
import { texts } from './texts'
import { useCheck } from './useCheck'

const YamlView = lazy(() => import('./YamlView'))

interface CreateProps {
  kind: string
  layout: Layout
  useOutlook?: UseOutlook
  useCopying?: UseCopying
}

/** The page for a new resource: blank, or with ?copy=NAME, like another. */
export default function CreateForm(props: CreateProps) {
  const [copy] = useUrlState('copy')
  return copy ? <CopyForm {...props} name={copy} /> : <NewForm {...props} />
}

function CopyForm({ name, ...props }: CreateProps & { name: string }) {
  const original = useResource({ kind: props.kind, name })
  return <Loaded query={original}>{(resource) => <NewForm {...props} original={resource} />}</Loaded>
}

function NewForm({
  kind,
  layout,
  original,
  useOutlook = useNoOutlook,
  useCopying = usePlainCopying,
}: CreateProps & { original?: Resource }) {
  const t = useTexts(texts)
  const d = useTexts(draftTexts)
  const r = useTexts(resourceTexts)
  const c = useTexts(common)
  const { isName, nameRule } = useNameRule()
  const link = useLink()
  const navigate = useNavigate()
  const kindLabel = useKindLabel()
  const save = useSave()
  const { schema = {}, connectionTypes } = useKindInfo(kind) ?? {}
  const fitting = useConnections().data?.filter(({ type }) => connectionTypes?.includes(type))
  const [view, setView] = useUrlState('view')
  const [yamlFault, setYamlFault] = useState<Error>()

  const start = original ? withKey(original.spec, layout.identity, undefined) : layout.blank
  const edit = useUnsaved<SpecEdit & { name: string; connection: string }>(
    `new/${kind}/${original?.name ?? ''}`,
    { name: '', connection: '', spec: start },
    (value) => storableEdit(schema, value),
  )
  const { name, spec } = edit.value
  const connection =
    edit.value.connection || (original?.connection ?? (fitting?.length === 1 && fitting[0]?.name)) || ''
  const setSpec = (changed: Spec) => edit.change({ spec: changed })
  const outlook = useOutlook({ spec, connection })
  const problems = withOutlook(useCheck(kind, connection, spec), outlook)
  const copying = useCopying(original, spec)
  const lost = lostSecrets(schema, edit.value)

  const saving = useMutation({
    mutationFn: () =>
      save({ kind, name, connection, spec, revision: 0 }).catch((error) => {
        throw statusOf(error) === 412 ? new Error(r.nameTaken) : error
      }),
    async onSuccess(saved) {
      if (saved) await copying.afterSave?.(saved)
      edit.discard()
      await navigate(link(kind, name))
    },
  })
  const saveButton = (
    <Action
      type="primary"
      needs="editor"
      disabledBecause={
        (yamlFault && t.fixYaml) ||
        (connection ? !isName(name) && `${c.name}: ${nameRule}` : r.chooseConnection) ||
        (lost.length > 0 && t.enterLost) ||
        copying.cannotSaveBecause ||
        outlook.cannotSaveBecause
      }
      loading={saving.isPending}
      onClick={() => saving.mutate()}
    >
      {d.saveDraft}
    </Action>
  )
  const lead = (
    <Panel>
      <div className="cloud-fields">
        <NameField value={name} onChange={(typed) => edit.change({ name: typed })} />
        <ConnectionField kind={kind} value={connection} onChange={(chosen) => edit.change({ connection: chosen })} />
      </div>
    </Panel>
  )
  const views = [
    { value: '', label: t.form, disabled: Boolean(yamlFault), title: yamlFault && t.fixYaml },
    { value: 'yaml', label: d.tab },
  ]
  return (
    <Page
      title={original ? t.copyOf(original.name) : t.newResource}
      parent={{ to: link(kind), label: kindLabel(kind) }}
      description={d.hint}
      actions={<Segmented aria-label={t.view} value={view} options={views} onChange={setView} />}
    >
      {copying.notices ??
        (Boolean(original?.secrets.length) && <Alert type="info" showIcon title={t.secretsNotCopied} />)}
      <KindFieldNames kind={kind}>
        <LostSecrets paths={lost} onDoWithout={() => edit.change({ dropped: undefined })} />
      </KindFieldNames>
      {view === 'yaml' ? (
        <>
          {lead}
          <Suspense fallback={<Loading />}>
            <YamlView schema={schema} spec={spec} setSpec={setSpec} setFault={setYamlFault} />
          </Suspense>
          <Problems problems={problems} />
          <SaveBar failure={yamlFault ?? saving.error}>
            <span className="grow" />
            {saveButton}
          </SaveBar>
        </>
      ) : (
        <KindFieldNames kind={kind}>
          <SpecForm
            {...{ kind, layout, schema, connection, spec, setSpec, problems, lead }}
            noteFor={outlook.noteFor}
            failure={saving.error}
          >
            {saveButton}
          </SpecForm>
        </KindFieldNames>
      )}
    </Page>
  )
}
