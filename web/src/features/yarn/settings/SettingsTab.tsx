import { useMutation } from '@tanstack/react-query'
import { Button } from 'antd'
import { $api, api } from '@/api/client'
import type { SettingGroup } from '@/api/schema'
import { useCan } from '@/api/session'
import { DeployButton } from '@/deploy/DeployButton'
import { useUnsaved } from '@/editing/unsaved'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { Action } from '@/ui/Action'
import { useUrlState } from '@/ui/hooks'
import { Panel } from '@/ui/Page'
import { ErrorNotice, Problems } from '@/ui/Problems'
import { SearchBox } from '@/ui/SearchBox'
import { EmptyState, Loaded } from '@/ui/states'
import { common } from '@/ui/texts'
import { useClusterPath, useScheduling, Y } from '../api'
import { useFormSave, usePreview, type Send } from '../formEdits'
import { PreemptionPanel } from './Preemption'
import { SettingGroups, useLatestGroups, type Properties } from './SettingGroups'
import { withoutOtherKeysEdits } from './storable'
import { texts } from './texts'

const sendSettings: Send<Properties> = (properties, { cluster, query, header, signal }) =>
  api.PUT(`${Y}/settings`, { params: { path: cluster, query, header }, body: { properties }, signal })

/** The keys that differ, with the empty value for one that is gone. */
function changesBetween(before: Properties, after: Properties): Properties {
  const differing = Object.keys({ ...before, ...after }).filter((key) => (before[key] ?? '') !== (after[key] ?? ''))
  return Object.fromEntries(differing.map((key) => [key, after[key] ?? '']))
}

export default function SettingsTab({ resource }: ResourceProps) {
  const t = useTexts(texts)
  const settings = $api.useQuery('get', `${Y}/settings`, { params: { path: useClusterPath(resource) } })
  if (useScheduling(resource).data?.scheduler === 'fair') return <EmptyState title={t.capacityOnly} />
  return (
    <div className="stack">
      <PreemptionPanel resource={resource} />
      <Loaded query={settings}>{({ items }) => <GlobalSettings resource={resource} saved={items} />}</Loaded>
    </div>
  )
}

/** The draft's keys. Where it manages none, the settings have the cluster's. */
function writtenIn({ resource, saved }: ResourceProps & { saved: SettingGroup[] }): Properties {
  const described = saved.flatMap(({ items }) => items.flatMap(({ key, value }) => (value ? [[key, value]] : [])))
  return { ...Object.fromEntries(described), ...(resource.spec.properties as Properties | undefined) }
}

function GlobalSettings({ resource, saved }: ResourceProps & { saved: SettingGroup[] }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const [search, setSearch] = useUrlState('find')
  const written = writtenIn({ resource, saved })
  const initial = { revision: resource.revision, before: written, after: written }
  const edit = useUnsaved(`settings/${resource.id}`, initial, (value) => withoutOtherKeysEdits(saved, value))
  const { revision, before, after } = edit.value
  const changes = changesBetween(before, after)
  const changed = Object.keys(changes).length
  const preview = usePreview(resource, revision, sendSettings, changes, edit.dirty)
  const tried = useLatestGroups(preview.settings)
  const send = useFormSave(resource, revision, sendSettings)
  const save = useMutation({ mutationFn: () => send(changes), onSuccess: (done) => done && edit.discard() })
  const canEdit = useCan()('editor')

  return (
    <Panel
      title={t.title}
      actions={
        <>
          <SearchBox label={t.find} value={search} onChange={setSearch} />
          <DeployButton
            resource={resource}
            request={{ scope: 'queues' }}
            type={resource.status.pending.includes('queues') ? 'primary' : 'default'}
          >
            {t.deploy}
          </DeployButton>
        </>
      }
    >
      <SettingGroups
        groups={(edit.dirty && tried) || saved}
        value={after}
        problems={edit.dirty ? preview.problems : resource.problems}
        search={search}
        disabled={!canEdit}
        onChange={(edited = {}) => edit.change({ after: edited })}
      />
      {edit.dirty && (
        <div className="stack tight settings-foot">
          <Problems problems={preview.problems} />
          <ErrorNotice error={save.error} />
          <div className="row">
            <span className="grow quiet">{t.edited(changed)}</span>
            <Button onClick={edit.discard}>{c.discard}</Button>
            <Action
              type="primary"
              loading={save.isPending}
              disabledBecause={changed === 0 && c.unchanged}
              onClick={() => save.mutate()}
            >
              {c.save}
            </Action>
          </div>
        </div>
      )}
    </Panel>
  )
}
