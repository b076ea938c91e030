import { useQuery } from '@tanstack/react-query'
import { Checkbox } from 'antd'
import { useState, type ReactNode } from 'react'
import { Link } from 'react-router'
import { $api, api, call, readOnce } from '@/api/client'
import type { RestoreReview } from '@/api/schema'
import { useLink, useTenant } from '@/api/session'
import { StatePill } from '@/deploy/StatePill'
import { useTexts, wordFor } from '@/i18n'
import { Action } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { Page, Panel } from '@/ui/Page'
import { Pill } from '@/ui/Pill'
import { ErrorNotice } from '@/ui/Problems'
import { EmptyState, Loaded } from '@/ui/states'
import { Time } from '@/ui/Time'
import { channelTypes } from '../notices/texts'
import { useRoleName } from '../teams/useRoleName'
import { Differences } from './Differences'
import { texts } from './texts'
import { useRestore } from './useRestore'

export default function RestorePage() {
  const t = useTexts(texts)
  return (
    <Page title={t.title}>
      <Loaded query={useRestore()}>{({ paused }) => (paused ? <Paused /> : <EmptyState title={t.notPaused} />)}</Loaded>
    </Page>
  )
}

function Paused() {
  const t = useTexts(texts)
  const params = { path: { tenant: useTenant() } }
  const [ticked, setTicked] = useState<string[]>([])
  const open = useDialog()
  const review = useQuery({
    queryKey: ['restore review', params],
    queryFn: () => call(api.POST('/tenants/{tenant}/restore/review', { params })),
    ...readOnce,
  })
  const resuming = $api.useMutation('post', '/tenants/{tenant}/restore/resume')
  const reviewAgain = () => {
    resuming.reset()
    void review.refetch()
  }
  const tickedOf = (items: { id: string }[]) => items.map(({ id }) => id).filter((id) => ticked.includes(id))
  const resume = ({ digest, tokens, roles, channels }: RestoreReview) => {
    const body = { digest, keepTokens: tickedOf(tokens), keepRoles: tickedOf(roles), keepChannels: tickedOf(channels) }
    const send = async () => resuming.mutate({ params, body })
    const removed = roles.length - body.keepRoles.length
    const deleted = channels.length - body.keepChannels.length
    if (removed + deleted === 0) return void send()
    void open((close) => (
      <FormDialog danger title={t.removeTitle} submitLabel={t.resume} onSubmit={send} onClose={close}>
        {removed > 0 && <p>{t.removes(removed)}</p>}
        {deleted > 0 && <p>{t.deletes(deleted)}</p>}
      </FormDialog>
    ))
  }
  return (
    <Loaded query={review}>
      {(seen) => (
        <>
          <Work {...seen} />
          <Access {...seen} ticked={ticked} onTick={setTicked} />
          <ErrorNotice error={resuming.error} />
          <div className="row">
            <Action type="primary" loading={resuming.isPending} onClick={() => resume(seen)}>
              {t.resume}
            </Action>
            <Action loading={review.isFetching} onClick={reviewAgain}>
              {t.reviewAgain}
            </Action>
          </div>
        </>
      )}
    </Loaded>
  )
}

interface SectionProps {
  title: string
  hint: string
  actions?: ReactNode
  children: ReactNode[]
}

function Section({ title, hint, actions, children }: SectionProps) {
  const t = useTexts(texts)
  return (
    <Panel title={title} actions={actions}>
      <span className="quiet">{children.length > 0 ? hint : t.none}</span>
      {children}
    </Panel>
  )
}

function Work({ resources, deployments, timetables, connections }: RestoreReview) {
  const t = useTexts(texts)
  const link = useLink()
  return (
    <>
      <Section title={t.resources} hint={t.resourcesHint}>
        {resources.map((resource) => (
          <Differences key={`${resource.kind}/${resource.name}`} {...resource} />
        ))}
      </Section>
      <Section title={t.deployments} hint={t.deploymentsHint}>
        {deployments.map(({ id, name, state, requestedBy }) => (
          <div key={id} className="row">
            <Link to={link('deployments', id)}>{name}</Link>
            <StatePill state={state} />
            <span className="quiet">{requestedBy}</span>
          </div>
        ))}
      </Section>
      <Section title={t.timetables} hint={t.timetablesHint}>
        {timetables.map(({ id, kind, resourceName, name, nextRunAt }) => (
          <div key={id} className="row">
            <Link to={link(kind, resourceName, 'timetables')}>
              {resourceName} · {name}
            </Link>
            <Time at={nextRunAt} exact />
          </div>
        ))}
      </Section>
      <Section title={t.connections} hint={t.connectionsHint}>
        {connections.map(({ name }) => (
          <Link key={name} to={link('connections')}>
            {name}
          </Link>
        ))}
      </Section>
    </>
  )
}

interface TickProps {
  ticked: string[]
  onTick: (ids: string[]) => void
}

interface ChoicesProps extends TickProps {
  title: string
  hint: string
  choices: { id: string; label: ReactNode }[]
}

function Choices({ title, hint, choices, ticked, onTick }: ChoicesProps) {
  const t = useTexts(texts)
  const tick = (ids: string[], on: boolean) => onTick([...ticked.filter((id) => !ids.includes(id)), ...(on ? ids : [])])
  const all = choices.map(({ id }) => id)
  const tickAll = all.length > 1 && (
    <Checkbox checked={all.every((id) => ticked.includes(id))} onChange={(event) => tick(all, event.target.checked)}>
      {t.tickAll}
    </Checkbox>
  )
  return (
    <Section title={title} hint={hint} actions={tickAll}>
      {choices.map(({ id, label }) => (
        <Checkbox key={id} checked={ticked.includes(id)} onChange={(event) => tick([id], event.target.checked)}>
          {label}
        </Checkbox>
      ))}
    </Section>
  )
}

function Access({ tokens, roles, channels, ticked, onTick }: RestoreReview & TickProps) {
  const t = useTexts(texts)
  const roleName = useRoleName()
  const types = useTexts(channelTypes)
  const roleChoices = roles.map(({ id, holder, group, role, resource = '', subtree = '' }) => ({
    id,
    label: (
      <span className="row">
        {holder} {group && <Pill>{t.group}</Pill>}{' '}
        {role ? roleName(role) : t.delegation(subtree, resource.replace(/^.*\//, ''))}
      </span>
    ),
  }))
  const tokenChoices = tokens.map(({ id, name, role, createdBy }) => ({
    id,
    label: `${name} · ${roleName(role)} · ${t.madeBy(createdBy)}`,
  }))
  const channelChoices = channels.map(({ id, name, type, to = [] }) => ({
    id,
    label: [name, wordFor(types, type), ...to].join(' · '),
  }))
  return (
    <>
      <Choices title={t.roles} hint={t.rolesHint} choices={roleChoices} ticked={ticked} onTick={onTick} />
      <Choices title={t.tokens} hint={t.tokensHint} choices={tokenChoices} ticked={ticked} onTick={onTick} />
      <Choices title={t.channels} hint={t.channelsHint} choices={channelChoices} ticked={ticked} onTick={onTick} />
    </>
  )
}
