import { InputNumber } from 'antd'
import { useRef } from 'react'
import { api } from '@/api/client'
import { unlessDoneAlready } from '@/api/errors'
import { usePages } from '@/api/pages'
import { useResourcePath } from '@/api/queries'
import type { Revision } from '@/api/schema'
import { useDeploy } from '@/deploy/DeployButton'
import { ifMatch } from '@/editing/useSave'
import { useTexts, wordFor } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { useUrlState } from '@/ui/hooks'
import { Panel } from '@/ui/Page'
import { PagedTable } from '@/ui/PagedTable'
import { Pill } from '@/ui/Pill'
import { RowAction, RowActions } from '@/ui/RowActions'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { Comparison } from './Comparison'
import { sources, texts } from './texts'

function RollbackDialog({ resource, revision, onClose }: ResourceProps & { revision: number; onClose: () => void }) {
  const t = useTexts(texts)
  const params = { path: useResourcePath(resource), header: ifMatch(resource.revision) }
  const deploy = useDeploy()
  async function rollBack() {
    await api.POST('/tenants/{tenant}/{kind}/{name}/rollback', { params, body: { revision } }).catch(unlessDoneAlready)
    void deploy(resource)
  }
  return (
    <FormDialog
      title={t.rollBackTo(revision)}
      submitLabel={t.rollBack}
      width={880}
      onSubmit={rollBack}
      onClose={onClose}
    >
      <p style={{ marginTop: 0 }}>{t.rollBackHint}</p>
      <Comparison resource={resource} from={resource.revision} to={revision} />
    </FormDialog>
  )
}

export default function HistoryTab({ resource }: ResourceProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const sourceNames = useTexts(sources)
  const path = useResourcePath(resource)
  const open = useDialog()
  const top = useRef<HTMLDivElement>(null)
  const pages = usePages([path, 'revisions'], (cursor) =>
    api.GET('/tenants/{tenant}/{kind}/{name}/revisions', { params: { path, query: { cursor } } }),
  )
  // A resource that took a deleted one's name does not begin at 1.
  const first = pages.query.hasNextPage ? 1 : (pages.items?.at(-1)?.revision ?? resource.revision)
  const [range, setRange] = useUrlState('compare')
  const [from = resource.revision - 1, to = resource.revision] = range.match(/\d+/g)?.map(Number) ?? []
  const compare = (one: number | null, other: number | null) => one && other && setRange(`${one}-${other}`)
  const limits = { min: first, max: resource.revision, precision: 0 }

  const pickers = (
    <>
      <InputNumber {...limits} aria-label={t.from} value={from} onChange={(n) => compare(n, to)} />
      →
      <InputNumber {...limits} aria-label={t.to} value={to} onChange={(n) => compare(from, n)} />
    </>
  )
  const rowActions = (revision: number) => (
    <RowActions>
      <RowAction
        disabledBecause={revision === first && t.first}
        onClick={() => {
          compare(revision - 1, revision)
          top.current?.scrollIntoView({ block: 'end' })
        }}
      >
        {t.changes}
      </RowAction>
      <RowAction
        needs="editor"
        disabledBecause={revision === resource.revision && t.isDraft}
        onClick={() => open((close) => <RollbackDialog resource={resource} revision={revision} onClose={close} />)}
      >
        {t.rollBack}
      </RowAction>
    </RowActions>
  )
  return (
    <div className="stack">
      {from >= first && (
        <div ref={top}>
          <Panel title={t.compare} actions={pickers}>
            <Comparison resource={resource} from={from} to={to} />
          </Panel>
        </div>
      )}
      <Panel>
        {resource.status.existence === 'present' && !resource.status.deployedRevision && (
          <span className="quiet">{t.noneDeployed}</span>
        )}
        <PagedTable<Revision>
          pages={pages}
          rowKey="revision"
          columns={[
            {
              title: t.revision,
              render: (_, { revision, deployed }) => (
                <>
                  {revision} {revision === resource.revision && <Pill tone="info">{t.draft}</Pill>}{' '}
                  {deployed && <Pill tone="success">{t.deployed}</Pill>}
                </>
              ),
            },
            { title: t.source, render: (_, { source }) => wordFor(sourceNames, source) },
            { title: c.note, dataIndex: 'note' },
            { title: t.author, dataIndex: 'author' },
            { title: t.saved, render: (_, { createdAt }) => <Time at={createdAt} /> },
            { title: c.actions, width: 200, render: (_, { revision }) => rowActions(revision) },
          ]}
        />
      </Panel>
    </div>
  )
}
