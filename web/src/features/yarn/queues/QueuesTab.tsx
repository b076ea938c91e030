import { Select } from 'antd'
import { useMemo } from 'react'
import { api } from '@/api/client'
import type { LabelScheduling, QueueList, Resource } from '@/api/schema'
import { useCan, useRoleNeeded, useSubtrees } from '@/api/session'
import { DeployButton } from '@/deploy/DeployButton'
import { ifMatch } from '@/editing/useSave'
import { optionsOf, useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { ValueSlot } from '@/registry/ValueSlot'
import { Because } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { useUrlState } from '@/ui/hooks'
import { ItemForm } from '@/ui/ItemForm'
import { Panel } from '@/ui/Page'
import { Pill } from '@/ui/Pill'
import { SearchBox } from '@/ui/SearchBox'
import { EmptyState, Loaded } from '@/ui/states'
import { someOf, useAmount } from '../amounts'
import { defaultPartition, useClusterPath, useQueues, useScheduling, Y } from '../api'
import { PreemptionLink } from '../settings/Preemption'
import '../yarn.css'
import { AccessNotice } from './AccessNotice'
import { ConvertLink } from './ConvertLink'
import { ConvertShares } from './ConvertShares'
import { FairQueues } from './FairQueues'
import { PartitionPicker } from './PartitionPicker'
import { QueueDialog } from './QueueDialog'
import { QueueTree } from './QueueTree'
import { ShareChart } from './ShareChart'
import { schedulers, texts } from './texts'
import { treeOf } from './tree'

const deletedNamed = 12

/** The partition that the URL names, or the default one if the cluster turns out to have no such partition. */
function useChosenPartition(resource: Resource) {
  const named = useUrlState('partition')[0] || defaultPartition
  const known = useQueues(resource, named).data?.partitions.some(({ name }) => name === named) ?? true
  return known ? named : defaultPartition
}

export default function QueuesTab({ resource }: ResourceProps) {
  const chosen = useChosenPartition(resource)
  const queues = useQueues(resource, chosen)
  return (
    <Loaded query={useScheduling(resource)}>
      {(scheduling) => (
        <Panel>
          <Toolbar resource={resource} scheduling={scheduling} />
          {scheduling.scheduler === 'fair' ? (
            <FairQueues resource={resource} />
          ) : (
            <Loaded query={queues}>
              {(data) => <CapacityQueues resource={resource} scheduling={scheduling} queues={data} chosen={chosen} />}
            </Loaded>
          )}
        </Panel>
      )}
    </Loaded>
  )
}

function Toolbar({ resource, scheduling }: ResourceProps & { scheduling: LabelScheduling }) {
  const t = useTexts(texts)
  const open = useDialog()
  const params = { path: useClusterPath(resource), header: ifMatch(resource.revision) }
  const reason = useRoleNeeded()('editor')
  const subtrees = useSubtrees(resource.id)
  const deploysAll = useCan()('operator') || subtrees.length === 0
  const type = resource.status.pending.includes('queues') ? 'primary' : 'default'
  const schedulerNames = useTexts(schedulers)
  const askToSwitch = (scheduler: keyof typeof schedulers) =>
    open((close) => (
      <FormDialog
        title={t.switchScheduler(schedulerNames[scheduler])}
        onSubmit={() => api.PUT(`${Y}/scheduler`, { params, body: { scheduler } })}
        onClose={close}
      >
        <p>{t.switchSchedulerHint}</p>
        {scheduler !== scheduling.liveScheduler && <p>{t.switchDropsQueues}</p>}
        {scheduler === 'capacity' && scheduling.liveScheduler === 'fair' && (
          <ConvertLink resource={resource} onClick={close} />
        )}
      </FormDialog>
    ))
  return (
    <div className="row">
      <h2>{t.scheduler}</h2>
      <Because reason={reason}>
        <Select
          aria-label={t.scheduler}
          style={{ width: 180 }}
          disabled={Boolean(reason)}
          value={scheduling.scheduler as keyof typeof schedulers}
          options={optionsOf(schedulerNames)}
          onChange={askToSwitch}
        />
      </Because>
      <span className="grow" />
      <FindQueue />
      {subtrees.map((subtree) => (
        <DeployButton key={subtree} resource={resource} request={{ subtree }} type={type}>
          {t.syncSubtree(subtree)}
        </DeployButton>
      ))}
      {deploysAll && (
        <DeployButton resource={resource} request={{ scope: 'queues' }} type={type} title={t.syncHint}>
          {t.sync}
        </DeployButton>
      )}
    </div>
  )
}

function FindQueue() {
  const [search, setSearch] = useUrlState('find')
  return <SearchBox label={useTexts(texts).find} value={search} onChange={setSearch} />
}

function CapacityQueues({
  resource,
  scheduling,
  queues,
  chosen,
}: ResourceProps & { scheduling: LabelScheduling; queues: QueueList; chosen: string }) {
  const t = useTexts(texts)
  const amount = useAmount()
  const tree = useMemo(() => treeOf(queues.items), [queues])
  const [, setChosen] = useUrlState('partition')
  const [editing, setEditing] = useUrlState('edit')
  const [parent, setParent] = useUrlState('under')
  // It is still the former partition while the chosen one is being read.
  const shown = queues.partition ?? defaultPartition
  const total = queues.partitions.find(({ name }) => name === chosen)?.total
  const edited = tree.find(({ path, dynamic }) => path === editing && !dynamic)
  const form = { resource, queues, partition: chosen, labelsOn: scheduling.enabled }

  if (tree.length === 0) return <EmptyState title={t.empty} />
  return (
    <>
      <ValueSlot name="note" resource={resource} path="queues" />
      <AccessNotice resource={resource} scheduling={scheduling} queues={queues.items} />
      <div className="stack tight">
        <div className="row">
          <PartitionPicker partitions={queues.partitions.map(({ name }) => name)} value={chosen} onChange={setChosen} />
          <span className="quiet">{amount(total)}</span>
          <span className="grow" />
          <PreemptionLink resource={resource} on={queues.preemption} />
          <ConvertShares resource={resource} tree={tree} />
        </div>
        <div className="of-partition" aria-busy={shown !== chosen}>
          <ShareChart tree={tree} partition={shown} />
        </div>
      </div>
      <div className="stack of-partition" aria-busy={shown !== chosen}>
        <QueueTree
          resource={resource}
          tree={tree}
          partition={shown}
          labelsOn={scheduling.enabled}
          preemption={queues.preemption}
          onEdit={setEditing}
          onAddChild={setParent}
        />
      </div>
      {queues.deleted.length > 0 && (
        <span>
          <Pill tone="danger">{t.deleted}</Pill> {someOf(queues.deleted, deletedNamed)}
        </span>
      )}
      <ItemForm name={editing}>
        {edited && (
          <QueueDialog {...form} queue={edited} parent={edited.parent} onClose={() => setEditing(undefined)} />
        )}
      </ItemForm>
      <ItemForm name={parent}>
        {tree.some(({ path }) => path === parent) && (
          <QueueDialog {...form} parent={parent} onClose={() => setParent(undefined)} />
        )}
      </ItemForm>
    </>
  )
}
