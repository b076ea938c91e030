import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { Alert, Button, Checkbox } from 'antd'
import { useMemo } from 'react'
import { Link } from 'react-router'
import { api, call, readOnce } from '@/api/client'
import { ApiError, isDoneAlready } from '@/api/errors'
import type { ImportRequest, ImportResult } from '@/api/schema'
import { useLink, useTenant } from '@/api/session'
import { useUnsaved } from '@/editing/unsaved'
import { useLanguage, useTexts, wordFor } from '@/i18n'
import { ConnectionField } from '@/resources/fields'
import { Action } from '@/ui/Action'
import { useDebounced, useUrlState } from '@/ui/hooks'
import { Page, Panel } from '@/ui/Page'
import { Pill } from '@/ui/Pill'
import { ErrorNotice, Problems } from '@/ui/Problems'
import { EmptyState, Loaded } from '@/ui/states'
import { parameterPath, Parameters, type Values } from './Parameters'
import { PreviewedResource } from './PreviewedResource'
import { Source } from './Source'
import { formatNames, texts } from './texts'

type Request = Omit<ImportRequest, 'parameters'> & { content: string; parameters?: Values }

/** A cluster's page links here to convert its Fair Scheduler file, and names the cluster. */
function useBlankRequest(): Request {
  const [name] = useUrlState('convert')
  return useMemo(() => ({ content: '', ...(name && { name, convertTo: 'capacity' as const }) }), [name])
}

export default function ImportPage() {
  const t = useTexts(texts)
  const path = { tenant: useTenant() }
  const send = (body: Request, dryRun: boolean) =>
    call(api.POST('/tenants/{tenant}/import', { params: { path, query: { dryRun } }, body }))

  const blank = useBlankRequest()
  // A file and its parameters may hold secrets, so they are guarded but not stored.
  const { value: request, set: setRequest, change, discard } = useUnsaved('import', blank, () => undefined)
  const settled = useDebounced(request)
  const preview = useQuery({
    ...readOnce,
    queryKey: ['import', path, useLanguage(), settled],
    queryFn: () => send(settled, true),
    enabled: settled.content.trim() !== '',
    placeholderData: keepPreviousData,
  })
  const saving = useMutation({
    mutationFn() {
      const shown = preview.data?.resources ?? []
      const replaces = Object.fromEntries(shown.map((r) => [`${r.kind}/${r.name}`, r.replaces]))
      return send({ ...request, replaces }, false).catch((error) => {
        if (isDoneAlready(error)) return preview.data
        throw error
      })
    },
    onSuccess: discard,
    // Someone may have saved one of the drafts since, and the next click must rest on a preview of that.
    // After a lost reply the preview stays, so that the next click repeats the same request.
    onError: (error) => (error instanceof ApiError && error.unanswered ? undefined : preview.refetch()),
  })

  if (saving.data) {
    return (
      <Page title={t.import}>
        <Saved result={saving.data} onAnother={saving.reset} />
      </Page>
    )
  }
  // What is saved must be what was previewed.
  const stale = settled !== request || preview.isPlaceholderData
  const save = (
    <Action
      type="primary"
      needs="editor"
      loading={saving.isPending}
      disabledBecause={stale ? t.checking : !preview.data?.importable && t.notReady}
      onClick={() => saving.mutate()}
    >
      {t.save}
    </Action>
  )
  return (
    <Page title={t.import} description={t.description}>
      <Source
        fileName={request.fileName}
        content={request.content}
        onOpen={(content, fileName) =>
          setRequest({ ...(request.fileName === fileName ? request : blank), content, fileName })
        }
        onEdit={(content) => change({ content })}
      />
      {request.content.trim() === '' ? (
        <EmptyState title={t.nothingYet} />
      ) : (
        <Loaded query={preview}>
          {(result) => (
            <>
              <Preview result={result} request={request} onChange={change} />
              <ErrorNotice error={saving.error} />
              <div className="row">
                {save}
                {result.importable && !result.valid && <span className="quiet">{t.withErrors}</span>}
              </div>
            </>
          )}
        </Loaded>
      )}
    </Page>
  )
}

interface PreviewProps {
  result: ImportResult
  request: Request
  onChange: (part: Partial<Request>) => void
}

function Preview({ result, request, onChange }: PreviewProps) {
  const t = useTexts(texts)
  const formats = useTexts(formatNames)
  const { format, resources, skipped, leftovers } = result
  const parameters = result.parameters.filter(({ used }) => used)
  // These are shown on their fields.
  const onFields = new Set(parameters.map(({ name }) => parameterPath(name)))
  const problems = result.problems.filter(({ path, code }) => !onFields.has(path) && code !== 'importNeedsConnection')
  const ofFile = problems.filter(({ resource }) => !resource)
  const unconnected = resources.find((r) => !r.exists && (!r.connection || r.connection === request.connection))
  return (
    <>
      {parameters.length > 0 && (
        <Parameters
          parameters={parameters}
          problems={result.problems}
          values={request.parameters ?? {}}
          onChange={(values) => onChange({ parameters: values })}
        />
      )}
      <Panel title={t.preview} actions={format && <Pill tone="info">{wordFor(formats, format)}</Pill>}>
        {(format === 'fair-scheduler' || request.convertTo) && (
          <Checkbox
            checked={Boolean(request.convertTo)}
            onChange={(event) => onChange({ convertTo: event.target.checked ? 'capacity' : undefined })}
          >
            {t.convert}
          </Checkbox>
        )}
        {request.convertTo && result.importable && ofFile.length > 0 && <strong>{t.notCarriedOver}</strong>}
        <Problems problems={ofFile} />
        {leftovers.length > 0 && (
          <div className="stack tight">
            <Checkbox
              checked={request.dropLeftovers}
              onChange={(event) => onChange({ dropLeftovers: event.target.checked })}
            >
              {t.dropLeftovers(leftovers.length)}
            </Checkbox>
            <pre className="quiet">{leftovers.join('\n')}</pre>
          </div>
        )}
        {(unconnected ?? (request.connection && resources[0])) && (
          <div style={{ maxWidth: 560 }}>
            <ConnectionField
              kind={(unconnected ?? resources[0])?.kind ?? ''}
              value={request.connection ?? ''}
              onChange={(connection) => onChange({ connection })}
            />
          </div>
        )}
        {resources.map((resource, index) => {
          const inFile = `${resource.kind}/${resource.nameInFile}`
          return (
            <PreviewedResource
              key={`${inFile} ${index}`}
              resource={resource}
              problems={problems.filter((problem) => problem.resource === `${resource.kind}/${resource.name}`)}
              keepsLabels={format !== 'manifest' && format !== 'ros'}
              name={request.name ?? request.names?.[inFile] ?? ''}
              onRename={(name) => onChange({ name: undefined, names: { ...request.names, [inFile]: name } })}
            />
          )
        })}
        {skipped.length > 0 && (
          <div className="stack tight">
            <strong>{t.skipped(skipped.length)}</strong>
            {skipped.map(({ name, type, condition }, index) => (
              <div key={index} className="row">
                {name} <code className="quiet">{type}</code> {condition && <Pill>{t.conditionFalse(condition)}</Pill>}
              </div>
            ))}
          </div>
        )}
      </Panel>
    </>
  )
}

function Saved({ result: { resources }, onAnother }: { result: ImportResult; onAnother: () => void }) {
  const t = useTexts(texts)
  const link = useLink()
  return (
    <Panel>
      <Alert type="success" showIcon title={t.saved(resources.length)} />
      {resources.map(({ kind, name }) => (
        <Link key={`${kind}/${name}`} to={link(kind, name)}>
          {kind}/{name}
        </Link>
      ))}
      <Button style={{ alignSelf: 'start' }} onClick={onAnother}>
        {t.another}
      </Button>
    </Panel>
  )
}
